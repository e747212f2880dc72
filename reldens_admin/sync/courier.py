"""What a publish needs from whatever tells the running game of it. A setting names the class."""

from collections.abc import Sequence
from typing import Protocol

from django.conf import settings
from django.db.models import TextChoices
from django.utils.module_loading import import_string
from pymysql.cursors import Cursor

from reldens_admin.sync.models import Environment
from reldens_admin.workspace.changes import Change, Row


class When(TextChoices):
    """When a room that has players is made again."""

    NOW = "now", "Now"
    EMPTY = "empty", "When the room is empty"


class Outcome(Protocol):
    """What the running game has made of a publish. As text, it says so in words."""

    @property
    def state(self) -> str: ...


class Courier(Protocol):
    """It serves one visit to one environment."""

    when: When
    #: Whether it can bring files to a game whose folders the panel cannot reach.
    carries_files: bool

    def choose(self, when: str | None) -> None:
        """Set `when`. With no choice, it keeps the environment's default."""

    def known_files(self) -> list[Row]:
        """The workspace's files that the game is known to have just so."""

    def prepare(self, title: str, changes: Sequence[Change], restart_advice: str | None) -> None:
        """Called while the tables hold the game as the changes leave it.

        `restart_advice` says why a game with no plugin would need a restart, if it would.
        """

    @property
    def advice(self) -> str | None:
        """How the changes will reach the players, if not by the way of `restart_advice`."""

    @property
    def remade_rooms(self) -> str:
        """The rooms that the running game will make again, in words. It may be empty."""

    @property
    def obstacle(self) -> str | None: ...

    def enclose(self, cursor: Cursor) -> None:
        """Called in the transaction of the changes' SQL, just before it commits."""

    def note_delivered(self) -> None: ...

    def outcome(self) -> Outcome | None:
        """Waits a few seconds for the game's answer. None if the game has no plugin."""


def courier_for(environment: Environment) -> Courier:
    courier: Courier = import_string(settings.COURIER)(environment)
    return courier
