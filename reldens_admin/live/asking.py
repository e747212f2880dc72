"""Short calls on an environment's plugin, made while somebody waits."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from reldens_admin.live.channel import Channel, Command
from reldens_admin.live.progress import Progress, State
from reldens_admin.live.protocol import Publish, Verb
from reldens_admin.live.running import RunningGame
from reldens_admin.sync.models import Environment
from reldens_admin.sync.queries import SECONDS, Unavailable, open_database
from reldens_admin.workspace.errors import ChangedSince

#: How long a command or a request waits for the game's answer.
WAIT_SECONDS = 15.0
_PAUSE_SECONDS = 0.05


@contextmanager
def open_channel(environment: Environment, *, seconds: int = SECONDS) -> Iterator[Channel]:
    with open_database(environment, seconds=seconds) as database:
        yield Channel(database)


def read_game(environment: Environment) -> RunningGame:
    with open_channel(environment) as channel:
        return RunningGame.read(channel)


def read_if_up(environment: Environment) -> RunningGame:
    """A game whose database does not answer counts as one with nothing to report."""
    with suppress(Unavailable):
        return read_game(environment)
    return RunningGame()


def polling(channel: Channel) -> Iterator[None]:
    """Yields until the time is up. Each turn is a new transaction, and so sees the news."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        channel.database.commit()
        yield
        if time.monotonic() > deadline:
            return
        time.sleep(_PAUSE_SECONDS)


def _find(game: RunningGame, command_id: int) -> Command:
    if command := next((each for each in game.publishes if each.id == command_id), None):
        return command
    raise ChangedSince


def wait_for(environment: Environment, command_id: int) -> Progress:
    """The publish has been committed, so a database that stops answering is no failure."""
    unknown = Command(command_id, timedelta(), Publish(), {})
    progress = Progress(unknown, State.SENT, ["The game has not answered yet."], [])
    with suppress(Unavailable), open_channel(environment) as channel:
        for _ in polling(channel):
            game = RunningGame.read(channel)
            if (found := game.progress_of(_find(game, command_id))).state is not State.SENT:
                return found
    return progress


def hurry(environment: Environment, command_id: int) -> None:
    """Make the rooms that a publish waits for again now."""
    with open_channel(environment) as channel:
        game = RunningGame.read(channel)
        progress = game.progress_of(_find(game, command_id))
        if progress.rooms:
            channel.queue(Verb.PUBLISH, Publish(title=progress.title, rooms=progress.rooms))
            channel.database.commit()


def try_again(environment: Environment, command_id: int) -> None:
    """Repeat a publish where it has failed, but for the files that a later one has replaced."""
    with open_channel(environment) as channel:
        game = RunningGame.read(channel)
        command = _find(game, command_id)
        replaced = {
            p for each in game.publishes if each.id > command_id for p in each.publish.paths
        }
        files = [file for file in command.publish.files if file.path not in replaced]
        if failed := [name for name, r in command.results.items() if r.state == State.FAILED]:
            channel.repeat(command_id, command.publish.model_copy(update={"files": files}), failed)
            channel.database.commit()
