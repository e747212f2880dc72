"""What becomes of waiting releases and moves once the game has moved on."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from players.models import PlayerMove
from reldens_admin.sync import rows
from reldens_admin.sync.export.players import PLACE, origin
from reldens_admin.sync.models import Release
from reldens_admin.sync.pull.incoming import Incoming
from reldens_admin.sync.pull.local_state import State, content_changes, has_result, patched
from reldens_admin.sync.rows import PLAYERS, ROOMS, STATES, Handle
from reldens_admin.workspace.changes import Change, Key, Row, combine


class Whereabouts:
    """Where the game has the players that moves are about."""

    def __init__(self, incoming: Incoming, releases: Iterable[Release]) -> None:
        released = (c.rows[0] for r in releases for c in r.changes if c.table == rows.MOVES)
        ids = {move["player_id"] for move in (*PlayerMove.rows().values(), *released)}
        self._names = (
            {p["id"]: p["name"] for p in incoming.rows(PLAYERS) if p["id"] in ids} if ids else {}
        )
        states = incoming.rows(STATES) if ids else ()
        self._saved = {state["player_id"]: state for state in states if state["player_id"] in ids}

    def _is_at(self, move: Row, place: Row) -> bool:
        saved = self._saved.get(move["player_id"])
        return saved is not None and all(saved[column] == place[column] for column in PLACE)

    def has_arrived(self, move: Row) -> bool:
        return self._is_at(move, move)

    def awaits(self, move: Row) -> bool:
        if move["player_id"] not in self._names or self.has_arrived(move):
            return False
        if move["creates_state"]:
            return move["player_id"] not in self._saved
        return self._is_at(move, origin(move))

    def name(self, move: Row) -> str:
        return str(self._names.get(move["player_id"], f"player {move['player_id']}"))


def room_exists(move: Row, merged: State, incoming: Incoming) -> bool:
    key = ROOMS, move["room_id"]
    return bool(merged[key] if key in merged else incoming.get(key))


def count_applied(releases: Sequence[Release], incoming: Incoming, players: Whereabouts) -> int:
    """How many of the releases, from the first, the game has had."""
    for count in range(len(releases), 0, -1):
        changes = [change for release in releases[:count] for change in release.changes]
        moves = (c.after for c in combine(changes) if c.table == rows.MOVES and c.after)
        if all(_all_there(changes, incoming)) and not any(map(players.awaits, moves)):
            return count
    return 0


def _all_there(changes: Sequence[Change], incoming: Incoming) -> Iterator[bool]:
    """Each change is judged by what the later ones have made of its row."""
    content = [change for change in changes if change.table != rows.MOVES]
    final = {change.key: change.after for change in content}
    for change in content:
        theirs, last = incoming.get(change.key), final[change.key]
        if theirs is None or last is None:
            yield theirs is last
        else:
            columns = set(change.columns) & set(rows.own_columns(change.table))
            yield all(theirs[column] == last[column] for column in columns)


def _rebased(change: Change, row: Row | None) -> Change | None:
    """The change on top of this row, or None if its migration would stop there."""
    if row == change.before:
        return change
    if not (change.before and change.after):
        whole = Change(change.table, change.row_id, None, change.rows[0])
        return change if row is None or has_result(row, whole) else None
    if row is None or any(
        row[c] not in (change.before[c], change.after[c]) for c in change.columns
    ):
        return None
    return Change(
        change.table, change.row_id, patched(row, change.reversed()), patched(row, change)
    )


def _is_accepted(changes: Sequence[Change], state: State, incoming: Incoming) -> bool:
    """Whether the game's foreign and unique keys allow the state that these changes have led to."""
    existing = [(key[0], row) for key, row in state.items() if row]
    handles = {handle for pair in existing for handle in rows.handles(*pair)}

    def exists(handle: Handle) -> bool:
        pk = incoming.ids_by_handle(handle[0]).get(handle)
        return handle in handles or (pk is not None and (handle[0], pk) not in state)

    for change in changes:
        links = (link for link in rows.foreign_keys(change.table) if link.column in change.columns)
        versioned = (link for link in links if link.target.table in incoming.values)
        if not all(map(exists, rows.named(versioned, change.after))):
            return False
    lost = {h for change in changes for h in rows.handles(change.table, change.before)} - handles
    if lost and any(lost.intersection(rows.named(rows.foreign_keys(t), r)) for t, r in existing):
        return False
    claimed = {
        value
        for change in changes
        for key, value in rows.unique_values(change.table, change.after)
        if set(key) & set(change.columns)
    }
    held = (value for pair in existing for _, value in rows.unique_values(*pair))
    return not claimed or sum(value in claimed for value in held) == len(claimed)


def rebase(
    releases: Sequence[Release], theirs: State, incoming: Incoming, disputed: Collection[Key]
) -> Iterator[tuple[Release, list[Change]]]:
    """The releases, from the first, that still apply, with their rows brought up to date."""
    state = dict(theirs)
    for release in releases:
        changes = []
        for change in content_changes(release):
            key = change.key
            new = _rebased(change, state[key])
            if new is None or key in disputed:
                return
            state[key] = new.after
            changes.append(new)
        if not _is_accepted(changes, state, incoming):
            return
        yield release, changes
