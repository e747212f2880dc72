"""Two rows that a merge would give the same unique values, such as one tile."""

from collections import defaultdict
from collections.abc import Iterator

from reldens_admin.sync import rows
from reldens_admin.sync.merge import deletions
from reldens_admin.sync.merge.conflicts import Conflict, Side
from reldens_admin.sync.merge.outcome import Outcome
from reldens_admin.workspace.changes import Key, Row
from reldens_admin.workspace.keys import Columns
from reldens_admin.workspace.portable import Portable, UnknownName


def _duplicates(outcome: Outcome) -> Iterator[tuple[Key, Key, Columns]]:
    """A row that comes to hold some unique values, and another that holds them too."""
    holders, claims = defaultdict(set), []
    for key, row in outcome.result.items():
        held = set(rows.unique_values(key[0], outcome.theirs.get(key)))
        for claim in rows.unique_values(key[0], row):
            holders[claim].add(key)
            if row and claim not in held:
                claims.append((key, row, claim))
    for key, row, claim in claims:
        stored = {(key[0], pk) for pk in outcome.target.index.ids(key[0], row, claim[0])}
        if others := (holders[claim] | stored.difference(outcome.result)) - {key}:
            outcome.look_at(others)
            yield key, min(others), claim[0]


def _place_in_workspace(outcome: Outcome, key: Key, columns: Columns) -> Row | None:
    """The values that the workspace has for one of the game's rows, if it knows that row."""
    table, known, game = key[0], outcome.target.known, Portable(outcome.target.index)
    if key in outcome.wanted:
        return outcome.ours.get(key)
    if (pk := known.id_of(table, game.name(*key))) is None:
        return None
    portable = known.portable.row(table, known.rows([(table, pk)])[table, pk])
    try:
        return game.localised(table, {column: portable[column] for column in columns})
    except UnknownName:
        return None


def _moved(row: Row | None, place: Row | None, columns: Columns) -> Row | None:
    """The row in that place, or None if it has no other place to go to."""
    moved = row and place and row | {column: place[column] for column in columns}
    return moved if moved != row else None


def _unmixed(outcome: Outcome, key: Key, columns: Columns) -> Row | None:
    """Our tile in the room that the game has moved it to is a place that neither side chose."""
    place = outcome.ours.get(key)
    if place is None or any(pk < 0 for _, pk in rows.ids_in(key[0], place, columns)):
        return None
    return _moved(outcome.row(key), place, columns)


def _settle(outcome: Outcome, ours: Key, theirs: Key, columns: Columns, been: set[Key]) -> None:
    """The loser's values go back to what the winner's side has, or the loser goes."""
    place = None if theirs in been else _place_in_workspace(outcome, theirs, columns)
    fates = {
        Side.OURS: (theirs, _moved(outcome.row(theirs), place, columns)),
        Side.THEIRS: (ours, _moved(outcome.row(ours), outcome.theirs.get(ours), columns)),
    }
    if ours not in been and (unmixed := _unmixed(outcome, ours, columns)):
        fates[Side.OURS] = ours, unmixed
    names, values = [outcome.name(key) for key in (ours, theirs)], ", ".join(columns)
    conflict = Conflict(
        f"{names[0]} in the workspace and {names[1]} in the game would have the same {values}.",
        f"{names[1]} has the {values} of {names[0]}.",
        costs={
            side: f"{outcome.name(key)} {f'is as {side.who} has it' if row else 'is deleted'}."
            for side, (key, row) in fates.items()
        },
    )
    loser, row = fates[Side.OURS if outcome.target.ask(conflict) is Side.OURS else Side.THEIRS]
    outcome.result[loser] = row
    been.add(loser)


def settle(outcome: Outcome) -> None:
    been: set[Key] = set()
    deletions.prune(outcome)
    # A row that goes back may meet another.
    while found := list(_duplicates(outcome)):
        settled: set[Key] = set()
        for ours, theirs, columns in found:
            if settled.isdisjoint((ours, theirs)):
                _settle(outcome, ours, theirs, columns, been)
                settled.update((ours, theirs))
        deletions.prune(outcome)
