"""Deleting from the plugin's tables what no process can still need."""

from collections.abc import Collection
from datetime import timedelta

from reldens_admin.live.channel import GONE, Channel, Command, age_of
from reldens_admin.live.protocol import ASSETS, CHUNKS, COMMANDS, PROCESSES, RESULTS, Verb
from reldens_admin.workspace.tables import batched

#: A new process, such as a fresh container, catches up on the publishes that are still there.
_PUBLISH_KEPT = timedelta(days=7)
_OTHERS_KEPT = timedelta(hours=1)


def _delete(channel: Channel, table: str, column: str, keys: Collection[object]) -> None:
    """By key, since deleting by age would lock the rows that the plugin is writing."""
    for batch in batched(list(keys)):
        channel.database.execute(f"DELETE FROM {table} WHERE {column} IN %s", tuple(batch))


def _is_spent(command: Command, processes: set[str]) -> bool:
    live = {name for name, result in command.results.items() if result.state == "live"}
    return command.age > _PUBLISH_KEPT and live >= processes


def forget(channel: Channel, processes: Collection[str]) -> None:
    for table, column in ((PROCESSES, "name"), (ASSETS, "process"), (RESULTS, "process")):
        _delete(channel, table, column, processes)


def clean_up(channel: Channel) -> None:
    processes = channel.processes()
    gone = {process.name for process in processes if process.silence > GONE}
    forget(channel, gone)

    names, publishes = {process.name for process in processes} - gone, channel.publishes()
    spent = {command.id for command in publishes if _is_spent(command, names)}
    others = channel.rows(
        f"SELECT id FROM {COMMANDS} WHERE verb != %s AND {age_of('created_at')} > %s",
        Verb.PUBLISH.value,
        _OTHERS_KEPT // timedelta(microseconds=1),
    )
    spent.update(pk for (pk,) in others)
    _delete(channel, COMMANDS, "id", spent)
    _delete(channel, RESULTS, "command_id", spent)

    named = {file.after for c in publishes if c.id not in spent for file in c.publish.files}
    stored = {digest for (digest,) in channel.rows(f"SELECT DISTINCT digest FROM {CHUNKS}")}
    _delete(channel, CHUNKS, "digest", stored - named)
