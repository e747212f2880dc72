"""What a set of changes does to the game: its problems and its payloads, before and after."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from reldens_admin.engine.checks import RoomCheck, check_game, check_room
from reldens_admin.engine.game import Scene
from reldens_admin.engine.problems import Problem
from reldens_admin.engine.rows import Room
from reldens_admin.workspace import affected, loader
from reldens_admin.workspace.changes import Change, Key
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.record_checks import RecordCheck
from reldens_admin.workspace.table_checks import check_changed_rows


def _check_room(scene: Scene | None) -> RoomCheck | None:
    return check_room(scene, loader.processor()) if scene else None


def _size(check: RoomCheck | None, send_all: bool) -> int | None:
    return check.payload.sent_bytes(send_all) if check and check.payload else None


def _hides_problems(before: RoomCheck, after: RoomCheck | None) -> bool:
    if (tiled := before.scene.map) is None or any(
        layer.encoding for layer in tiled.layers if layer.has_role
    ):
        return True
    return before.payload is None and after is not None and after.payload is not None


def _only_in(these: Sequence[Problem], those: Sequence[Problem]) -> list[Problem]:
    known = {problem.identity for problem in those}
    return [problem for problem in these if problem.identity not in known]


@dataclass(frozen=True)
class RoomEffect:
    room: Room
    #: What it sends, as `sendAll` has it. None where the room does not exist, or never opens.
    bytes_before: int | None
    bytes_after: int | None
    before: list[Problem]
    after: list[Problem]
    #: A room that could not be read or opened hid other problems, so they are not news.
    was_blind: bool

    @classmethod
    def between(
        cls, old: Scene | None, new: Scene | None, sends_all: tuple[bool, bool]
    ) -> "RoomEffect":
        before, after = _check_room(old), _check_room(new)
        return cls(
            room=next(scene.room for scene in (new, old) if scene),
            bytes_before=_size(before, sends_all[0]),
            bytes_after=_size(after, sends_all[1]),
            before=before.problems if before else [],
            after=after.problems if after else [],
            was_blind=before is not None and _hides_problems(before, after),
        )


class ChangeCheck:
    """The check of some changes, whether or not they have been saved.

    Most world options, and `sendAll`, change every room's size and can break none. Those rooms
    are looked at only with `every_room`, since in a large game that takes seconds.

    `also` has further rooms to look at, and `rows` further items, skills and the like.
    """

    def __init__(
        self,
        changes: Sequence[Change],
        *,
        every_room: bool = False,
        also: Iterable[int] = (),
        rows: Collection[Key] = (),
    ) -> None:
        self.changes = changes
        undone = [change.reversed() for change in changes]
        workspace = Workspace.load()
        outline = [c for c in changes if loader.in_outline(c) and not affected.is_other_file(c)]
        old = loader.load_game([change.reversed() for change in outline], workspace)
        new = loader.load_game(outline, workspace)
        room_ids = affected.rooms_touched(changes, new).union(also)
        if any(
            map(
                affected.can_resize_any_room if every_room else affected.can_break_any_room, changes
            )
        ):
            room_ids.update(room.id for room in new.rooms.values())
        pairs = loader.load_scene_pairs(old, new, room_ids, changes)
        self.rooms = [RoomEffect.between(*pair, (old.sends_all, new.sends_all)) for pair in pairs]
        self.before = [problem for effect in self.rooms for problem in effect.before]
        self.after = [problem for effect in self.rooms for problem in effect.after]
        self.before += check_changed_rows(undone, old.version)
        self.after += check_changed_rows(changes, new.version)
        before, after = RecordCheck(changes, workspace).problems(rows)
        self.before += before
        self.after += after
        if outline:
            self.before += check_game(old)
            self.after += check_game(new)

    @cached_property
    def introduced(self) -> list[Problem]:
        return _only_in(self.after, self.before)

    @cached_property
    def resolved(self) -> list[Problem]:
        return _only_in(self.before, self.after)

    @cached_property
    def errors(self) -> list[Problem]:
        """The errors that these changes are to blame for."""
        blind = {effect.room.id for effect in self.rooms if effect.was_blind}
        changed = {(change.table, change.row_id) for change in self.changes if change.columns}
        return [
            problem
            for problem in self.introduced
            if problem.refuses(changed)
            and (problem.room_id not in blind or (problem.table, problem.row_id) in changed)
        ]
