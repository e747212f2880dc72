"""When a row's key changes, what names it follows, and so does the file that is named after it."""

from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.graph import links_from, links_to, row_links, uses_of
from reldens_admin.workspace.links import ImpliesFile, Link
from reldens_admin.workspace.models import GameFile


def _redirect(link: Link, pk: int, old: object, new: object) -> None:
    name = link.target.columns()[link.target_column].attname
    others = link.target._base_manager.exclude(pk=pk)
    if others.filter(**{f"{name}__in": [old, new]}).exists():
        return  # It cannot be told which of the two rows a name means.
    for row_id, row in link.rows_naming([old]).items():
        referrer = link.source._base_manager.get(pk=row_id)
        setattr(referrer, link.field.attname, link.rewritten(row, {old: new}))
        referrer.save()


def copy_implied_file(link: ImpliesFile, old: Row, new: Row) -> GameFile | None:
    """Give the new row the old one's file, unless it has one. Returns the file that was copied."""
    file, path = (
        GameFile.objects.filter(path=link.safe_path(old) or "").first(),
        link.safe_path(new),
    )
    if file is None or path is None or GameFile.objects.filter(path=path).exists():
        return None
    GameFile.from_row(file.to_row() | {"id": None, "path": path}).save()
    return file


def follow(change: Change) -> None:
    """Call it once the change is saved, inside its action."""
    if not (change.before and change.after):
        return
    columns = change.columns
    for link in row_links(k for k in links_to(change.table) if k.target_column in columns):
        old, new = (row[link.target_column] for row in change.rows)
        _redirect(link, change.row_id, old, new)
    for link in links_from(change.table):
        if isinstance(link, ImpliesFile) and link.column in columns:
            file = copy_implied_file(link, change.before, change.after)
            if file and not uses_of(file):
                file.delete()
