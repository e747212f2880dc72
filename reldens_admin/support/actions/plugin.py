"""What support asks of the game plugin. docs/protocol.md describes the verbs."""

import secrets
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import pymysql
from pydantic import BaseModel

from reldens_admin.live import asking
from reldens_admin.live.channel import Channel, Result
from reldens_admin.live.progress import State
from reldens_admin.live.protocol import Hold, Kick, Notice, Release, Verb
from reldens_admin.live.running import RunningGame
from reldens_admin.support.reading.people import Person
from reldens_admin.sync.queries import Denied, GameDatabase
from reldens_admin.workspace.errors import UserError

#: If the panel falls silent for this long, the database ends its transaction, and so the hold.
HOLD_SECONDS = 10


class NoAnswer(UserError):
    pass


@dataclass
class Outcome:
    """It is filled in once the hold has ended."""

    remark: str = ""


@dataclass(frozen=True)
class Plugin:
    channel: Channel
    game: RunningGame

    @classmethod
    def find(cls, database: GameDatabase) -> "Plugin":
        channel = Channel(database)
        try:
            return cls(channel, RunningGame.read(channel))
        except Denied:
            return cls(channel, RunningGame())

    @property
    def is_running(self) -> bool:
        """Whether every process of the game can act on its players, and enforces bans."""
        able = [Verb.HOLD in process.report.verbs for process in self.game.running]
        return bool(able) and all(able) and not self.game.mismatch

    def room_of(self, person: Person) -> str | None:
        """Where the last report saw the player."""
        return next((each.room for each in self.game.online if each.player_id == person.id), None)

    @property
    def lists_everybody(self) -> bool:
        return len(self.game.online) == self.game.online_count

    def _ask(self, verb: Verb, arguments: BaseModel) -> Collection[Result]:
        """Every process's answer. Raises if one fails, or gives none."""
        pk = self.channel.queue(verb, arguments)
        names = {process.name for process in self.game.running}
        for _ in asking.polling(self.channel):
            results = self.channel.results(pk)[pk]
            for result in results.values():
                if result.state == State.FAILED:
                    raise UserError(result.detail.reason)
            if results.keys() >= names:
                return results.values()
        raise NoAnswer("The game did not answer in time.")

    def _demand(self, verb: Verb, arguments: BaseModel) -> None:
        """Raises unless some process has done it."""
        results = self._ask(verb, arguments)
        if all(result.state != State.LIVE for result in results):
            raise UserError(next(iter(results)).detail.reason)

    def kick(self, person: Person) -> None:
        self._demand(Verb.KICK, Kick(user_id=person.user_id))

    def announce(self, text: str) -> None:
        self._demand(Verb.NOTICE, Notice(text=text))

    @contextmanager
    def holding(self, people: Sequence[Person], *, accounts_only: bool) -> Iterator[Outcome]:
        """Inside it, the game has saved these players and writes none of their rows.

        The hold is a named lock of this connection. So it cannot end before the connection's
        transaction does, nor outlast a panel that has died. The game then reads the rows again.
        """
        database, outcome = self.channel.database, Outcome()
        lock = f"reldens_admin_{secrets.token_hex(16)}"
        database.execute("SET SESSION wait_timeout = %s", HOLD_SECONDS)
        database.execute("DO GET_LOCK(%s, 0)", lock)
        player_ids = [] if accounts_only else [person.id for person in people]
        hold = Hold(lock=lock, player_ids=player_ids, user_ids=[each.user_id for each in people])
        try:
            self._hold(hold)
            yield outcome
        finally:
            with suppress(pymysql.Error):  # A lost connection has let go already.
                database.roll_back()
                database.execute("DO RELEASE_LOCK(%s)", lock)
        try:
            self._ask(Verb.RELEASE, Release(lock=lock))
        except (NoAnswer, pymysql.Error):
            outcome.remark = "The game has not yet said that it has read the change."
        except UserError as error:
            outcome.remark = str(error)

    def _hold(self, hold: Hold) -> None:
        try:
            for result in self._ask(Verb.HOLD, hold):
                if result.state != State.LIVE:
                    raise UserError(result.detail.reason)
        except UserError as error:
            raise UserError(f"Nothing was done. {error}") from None
