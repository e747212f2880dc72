"""The part of the pending changes that is to ship: the ticked things, and what they depend on."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from django.http import QueryDict

from reldens_admin.engine.problems import Problem
from reldens_admin.sync import dependencies
from reldens_admin.sync.dependencies import Why
from reldens_admin.sync.selection import errors, places
from reldens_admin.sync.selection.ticks import is_choosing, ticked_ids
from reldens_admin.sync.summary.grouping import Group, group
from reldens_admin.sync.summary.wording import Narrator
from reldens_admin.workspace.changes import Change


@dataclass(frozen=True)
class Selection:
    changes: list[Change]
    #: What stays pending.
    rest: list[Change] = field(default_factory=list)
    #: For each thing that was not ticked and ships all the same, by its id: why, in a sentence.
    reasons: dict[str, str] = field(default_factory=dict)

    @property
    def along(self) -> list[str]:
        return list(self.reasons.values())


class _Chooser:
    def __init__(self, groups: Sequence[Group], changes: Sequence[Change]) -> None:
        self._groups = {each.id: each for each in groups}
        self._changes = changes
        self._ids = {change.key: each.id for each in groups for change in each.changes}
        self._needs: dict[str, dict[str, Why]] = defaultdict(dict)
        for change, needed, why in (*dependencies.needs(changes), *places.needs(changes)):
            self._needs[self._ids[change.key]].setdefault(self._ids[needed.key], why)
        #: For each thing that came along: why, and the id of the thing or the error that asked.
        self._causes: dict[str, tuple[Why, str]] = {}
        self._chosen: set[str] = set()

    def _needed_by(self, ids: Sequence[str]) -> dict[str, tuple[Why, str]]:
        """What these things depend on, at any remove, and is not chosen yet."""
        found, seen, queue = {}, self._chosen.union(ids), deque(ids)
        while queue:
            for needed, why in self._needs[asker := queue.popleft()].items():
                if needed not in seen:
                    seen.add(needed)
                    queue.append(needed)
                    found[needed] = why, asker
        return found

    def add(self, ids: Sequence[str]) -> None:
        needed = self._needed_by(ids)
        self._causes |= needed
        self._chosen.update(ids, needed)

    def _rest(self, *but: str) -> list[Change]:
        gone = self._chosen.union(but, self._needed_by(but))
        return [change for change in self._changes if self._ids[change.key] not in gone]

    def _cure_for(self, error: Problem) -> str:
        """With all the other things the error is gone, so halving finds one that it takes."""
        others = [id_ for id_ in self._groups if id_ not in self._chosen]

        def is_enough(last: int) -> bool:
            return not errors.is_there(error, self._rest(*others[: last + 1]))

        return others[bisect_left(range(len(others) - 1), True, key=is_enough)]

    def avoid_errors(self) -> None:
        """Bring whatever keeps the game from an error that it would have only halfway."""
        count = 0
        while count < (count := len(self._chosen)):
            for error in errors.halfway(self._changes, self._rest()):
                if errors.is_there(error, self._rest()):
                    self.add([cure := self._cure_for(error)])
                    self._causes[cure] = Why.PREVENTS_ERROR, error.message

    def selection(self) -> Selection:
        told = {id_ for needed, (_, asker) in self._causes.items() for id_ in (needed, asker)}
        narrator = Narrator([each for id_, each in self._groups.items() if id_ in told])
        reasons = {}
        for id_, (why, cause) in self._causes.items():
            if why is not Why.PREVENTS_ERROR:
                cause = f"the {narrator.subject(self._groups[cause])}"
            sentence = f"“{narrator.sentence(self._groups[id_])}” comes along, because"
            reasons[id_] = f"{sentence} {why.value.format(cause).removesuffix('.')}."
        chosen = [change for change in self._changes if self._ids[change.key] in self._chosen]
        return Selection(chosen, self._rest(), reasons)


def among(groups: Sequence[Group], ids: Collection[str], changes: Sequence[Change]) -> Selection:
    """`choose`, for a caller that has grouped the changes already."""
    ticked = [each.id for each in groups if each.id in ids]
    if len(ticked) == len(groups):
        return Selection(list(changes))
    if not ticked:
        return Selection([], list(changes))
    chooser = _Chooser(groups, changes)
    chooser.add(ticked)
    chooser.avoid_errors()
    return chooser.selection()


def choose(thing_ids: Iterable[str], changes: Sequence[Change]) -> Selection:
    """The game can take the chosen changes first and the rest later. It writes nothing.

    The changes must lead to the workspace as it is. An id that none of them has is ignored.
    """
    return among(group(changes), set(thing_ids), changes)


def from_request(data: QueryDict, changes: Sequence[Change]) -> Selection:
    """The choice that a request makes with `only` and `choosing`."""
    if not is_choosing(data):
        return Selection(list(changes))
    groups = group(changes)
    return among(groups, ticked_ids(data, [each.id for each in groups]), changes)
