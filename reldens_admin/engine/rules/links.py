"""Rows that refer to rows that do not exist."""

from collections.abc import Iterator

from reldens_admin.engine.action_sprites import CONTROLS
from reldens_admin.engine.content import known
from reldens_admin.engine.content.skills import WholeSkill
from reldens_admin.engine.files import AUDIO
from reldens_admin.engine.game import BrokenLink
from reldens_admin.engine.problems import RowProblem, Severity, Subject, extends, rule
from reldens_admin.engine.rows import GameObject
from reldens_admin.engine.versions import Version

_UPLOAD = "Upload it on the row's page."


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
    """The game looks in vain for an image or a sound of a row, such as an item's icon or the button
    of a class's skill."""
    if link.is_file:
        what = "hear nothing" if str(link.value).startswith(AUDIO) else "see no image"
        message = f"Players {what} for the {link.name}: there is no {link.value}."
        yield RowProblem(link, link.column, message, _UPLOAD, str(link.value))


@extends("file-missing", WholeSkill, facts=[known.skill_buttons])
def button_missing(skill: WholeSkill, buttons: frozenset[str]) -> Iterator[RowProblem]:
    # With no buttons at all, they were most likely left out of the pull.
    if skill.unlocks and buttons and (path := f"{CONTROLS}{skill.key}.png") not in buttons:
        message = f"Players see no image on the button of the skill {skill}: there is no {path}."
        yield RowProblem(skill, "key", message, _UPLOAD, path)
