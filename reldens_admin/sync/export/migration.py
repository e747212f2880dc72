"""Changes as a MySQL migration."""

from collections.abc import Sequence

from reldens_admin.engine.game import Game
from reldens_admin.sync import rows
from reldens_admin.sync.export import guards, players, writes
from reldens_admin.sync.export.script import Script
from reldens_admin.sync.export.steps import Step, plan
from reldens_admin.workspace import loader
from reldens_admin.workspace.changes import Change, combine


def _file_notes(changes: Sequence[Change]) -> list[str]:
    return [
        f"{'Copy' if change.after else 'Remove'} this file by hand: assets/{row['path']}"
        for change in changes
        if change.table == loader.FILES
        for row in change.rows[-1:]
    ]


def _check(
    script: Script,
    changes: Sequence[Change],
    steps: Sequence[Step],
    game: Game,
    since: Sequence[Change],
) -> None:
    keys = guards.referenced(steps)
    known = rows.fetch(keys) | {
        key: c.before for key, c in rows.by_key(since).items() if key in keys
    }
    deleted = guards.deleted_ids(steps)
    script.comment("Check, and lock, every row that is changed or relied on")
    script.check(check for step in steps for check in guards.of_step(step))
    script.check(guards.of_references({key: row for key, row in known.items() if row}))
    script.check(guards.of_removed_files(changes, steps))
    if deleted:
        script.comment("Check that nothing else uses the rows that are deleted")
        script.check(guards.of_deletions(steps))
        if rows.ROOMS in deleted:
            script.check(players.room_guards(deleted[rows.ROOMS], steps, game))
        script.check_with(guards.of_unknown_tables(deleted))
    script.stop_on_drift()


def migration(
    changes: Sequence[Change],
    title: str,
    *notes: str,
    down: bool = False,
    since: Sequence[Change] = (),
) -> str:
    """`since` leads from the state after the changes to the workspace as it is now."""
    if down:
        title, since, changes = f"Undo: {title}", combine([*changes, *since]), rows.undone(changes)
    steps, game = plan(changes), loader.load_game(rows.undone(since))
    script = Script(title, *notes, *_file_notes(changes))
    _check(script, changes, steps, game, since)

    # A row that others refer to can go only once they have moved on.
    deletions = [step for step in reversed(steps) if step.change.after is None]
    last = [step for step in deletions if rows.referrers(step.table)]
    for step in deletions:
        if not rows.referrers(step.table):
            writes.delete(script, step)
    by_id = [step for step in steps if step.change.after and not step.counterparts]
    writes.make_room(script, [*by_id, *last])
    for step in steps:
        if step.change.before and step.change.after:
            writes.update(script, step, step.change.after)
        elif step.change.after:
            writes.insert(script, step, step.change.after, restoring=down)
    players.Moves(changes, game).write(script)
    if room_ids := guards.deleted_ids(steps).get(rows.ROOMS):
        players.leave_rooms(script, room_ids, game)
    for step in last:
        writes.delete(script, step)
    return str(script)
