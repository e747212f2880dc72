"""When a row's key changes, what names it follows, and so do the files that are named after it."""

from django.core.exceptions import ValidationError

from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.graph import links_from, links_to, row_links
from reldens_admin.workspace.links import ImpliesFile, Link
from reldens_admin.workspace.models import GameFile


def _redirect(link: Link, pk: int, old: object, new: object) -> None:
    name = link.target.columns()[link.target_column].attname
    others = link.target._base_manager.exclude(pk=pk)
    if others.filter(**{f"{name}__in": [old, new]}).exists():
        return  # It cannot be told which of the two rows a name means.
    for row_id, row in link.rows_naming([old]).items():
        referrer = link.source._base_manager.get(pk=row_id)
        setattr(referrer, link.field.attname, value := link.rewritten(row, {old: new}))
        try:
            link.field.run_validators(value)
        except ValidationError as error:
            name = f"{referrer._meta.verbose_name} {referrer}"
            raise UserError(
                f"Nothing was saved: the {name} cannot take the new key. {error.messages[0]}"
            ) from None
        referrer.save()


def copy_implied_files(table: str, old: Row, new: Row) -> None:
    """Give the new key the old key's files, unless it has its own.

    The old ones stay: plugins may name them, and a running game does until it restarts.
    """
    for link in (link for link in links_from(table) if isinstance(link, ImpliesFile)):
        source, path = link.safe_path(old), link.safe_path(new)
        if source and path and not GameFile.objects.filter(path=path).exists():
            for file in GameFile.rows(path=source).values():
                GameFile.from_row(file | {"id": None, "path": path}).save()


def follow(change: Change) -> None:
    """Call it once the change is saved, inside its action."""
    if not (change.before and change.after):
        return
    columns = change.columns
    for link in row_links(k for k in links_to(change.table) if k.target_column in columns):
        old, new = (row[link.target_column] for row in change.rows)
        _redirect(link, change.row_id, old, new)
    copy_implied_files(change.table, change.before, change.after)
