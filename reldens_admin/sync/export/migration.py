"""Changes as a MySQL migration."""

from collections.abc import Sequence

from reldens_admin.engine.game import Game
from reldens_admin.sync import rows, summary
from reldens_admin.sync.export import guards, holdings, players, writes
from reldens_admin.sync.export.records import Recording
from reldens_admin.sync.export.script import Script
from reldens_admin.sync.export.steps import Step, plan
from reldens_admin.sync.patches import relied_on
from reldens_admin.workspace import loader
from reldens_admin.workspace.changes import Change, combine
from reldens_admin.workspace.graph import links_from
from reldens_admin.workspace.keys import KeyIndex
from reldens_admin.workspace.links import ImpliesFile


def _file_notes(changes: Sequence[Change]) -> list[str]:
    return [
        f"{'Copy' if change.after else 'Remove'} this file by hand: assets/{row['path']}"
        for change in changes
        if change.table == loader.FILES
        for row in change.rows[-1:]
    ]


def _implied_notes(changes: Sequence[Change], game: Game) -> list[str]:
    """For a new key whose files the workspace does not have, as after a pull with no assets."""
    paths = (
        path
        for change in changes
        for link in links_from(change.table)
        if change.after and isinstance(link, ImpliesFile) and link.column in change.columns
        for path in link.values(change.after)
    )
    return [f"The game needs this file: assets/{p}" for p in paths if p not in game.files.by_path]


def _deleted_rooms(steps: Sequence[Step]) -> list[int]:
    return [s.change.row_id for s in steps if s.table == rows.ROOMS and s.change.after is None]


def _check(
    script: Script,
    changes: Sequence[Change],
    steps: Sequence[Step],
    game: Game,
    since: Sequence[Change],
    down: bool,
) -> None:
    before = KeyIndex(rows.undone(combine([*changes, *since])))
    lost = guards.lost_names(steps)
    script.comment("Check, and lock, every row that is changed or relied on")
    script.check(check for step in steps for check in guards.of_step(step))
    script.check(guards.of_references(relied_on([step.change for step in steps], before)))
    script.check(guards.of_removed_files(changes, steps))
    script.check(guards.of_keys([step.change for step in steps]))
    if lost:
        script.comment("Check that nothing else uses the rows that are deleted or renamed")
        script.check(guards.of_lost_names(steps, lost))
        if room_ids := _deleted_rooms(steps):
            script.check(players.room_guards(room_ids, steps, game))
        script.check_with(guards.of_unknown_tables(lost, holdings.taken_back(steps) * down))
    script.check(guards.of_namesakes(steps, before))
    script.stop_on_drift()


def migration(
    changes: Sequence[Change],
    title: str,
    *notes: str,
    down: bool = False,
    since: Sequence[Change] = (),
    recording: Recording | None = None,
) -> str:
    """`since` leads from the state after the changes to the workspace as it is now."""
    if down:
        title, since, changes = f"Undo: {title}", combine([*changes, *since]), rows.undone(changes)
    steps, game = plan(changes), loader.load_game(rows.undone(since))
    told = [f"* {sentence}" for sentence in summary.sentences(changes)]
    script = Script(title, *told, *notes, *_file_notes(changes), *_implied_notes(changes, game))
    recording = recording or Recording()
    recording.check(script, down=down)
    _check(script, changes, steps, game, since, down)

    # A row that others refer to can go only once they have moved on.
    deletions = [step for step in reversed(steps) if step.change.after is None]
    last = [step for step in deletions if rows.foreign_keys_to(step.table)]
    for step in deletions:
        if not rows.foreign_keys_to(step.table):
            writes.delete(script, step)
    by_id = [step for step in steps if step.change.after and not step.counterparts]
    writes.make_room(script, [*by_id, *last])
    for step in steps:
        if step.change.before and step.change.after:
            writes.update(script, step, step.change.after)
        elif step.change.after:
            writes.insert(script, step, step.change.after, restoring=down)
    (holdings.take_back if down else holdings.give_new)(script, steps)
    players.Moves(changes, game).write(script)
    if room_ids := _deleted_rooms(steps):
        players.leave_rooms(script, room_ids, game)
    for step in last:
        writes.delete(script, step)
    recording.write(script, down=down)
    return str(script)
