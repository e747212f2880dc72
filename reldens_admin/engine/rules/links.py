"""Rows that refer to rows that do not exist."""

from collections.abc import Iterator

from reldens_admin.engine.game import BrokenLink
from reldens_admin.engine.problems import RowProblem, Severity, Subject, rule
from reldens_admin.engine.rows import GameObject
from reldens_admin.engine.versions import Version


def _is_put_aside(link: BrokenLink, version: Version) -> bool:
    is_roomless = (link.table, link.column, link.value) == (GameObject.table, "room_id", None)
    return is_roomless and version.objects_outlive_rooms


@rule("broken-link", Severity.ERROR, Subject.LINK)
def broken_link(link: BrokenLink, version: Version) -> Iterator[RowProblem]:
    """A row belongs to no room or object, or refers to a row that does not exist."""
    if link.is_file or _is_put_aside(link, version):
        return
    what = f"has no {link.target}"
    if link.value is not None:
        what = f"refers to {link.target} {link.value}, which does not exist"
    yield RowProblem(
        link,
        link.column,
        f"Row {link.id} of {link.table} {what}, so the game cannot use it.",
        f"Choose another {link.target}, or delete the row.",
        str(link.value),
    )


@rule("object-no-room", Severity.WARNING, Subject.LINK)
def object_no_room(link: BrokenLink, version: Version) -> Iterator[RowProblem]:
    """From 39.9, an object is in no room, as it is after its room has been deleted."""
    if _is_put_aside(link, version):
        message = f"Object {link.id} is in no room, so players never meet it."
        yield RowProblem(link, link.column, message, "Give it a room, or delete it.")


@rule("file-missing", Severity.WARNING, Subject.LINK)
def file_missing(link: BrokenLink, version: Version) -> Iterator[RowProblem]:
    """The game looks for a file that is named after a row, such as an item's icon, in vain."""
    if link.is_file:
        message = (
            f"Players see no image for row {link.id} of {link.table}: there is no {link.value}."
        )
        yield RowProblem(
            link, link.column, message, "Upload it on the row's page.", str(link.value)
        )
