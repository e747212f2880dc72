"""What every kind of action has in common."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from django import forms

from reldens_admin.engine.game import Game
from reldens_admin.engine.login import Login
from reldens_admin.support.actions.plugin import Plugin
from reldens_admin.support.actions.rows import GameRows, RowChange
from reldens_admin.support.models import PlayerAction
from reldens_admin.support.reading.people import Person
from reldens_admin.support.reading.world import read_settings
from reldens_admin.sync.queries import GameDatabase


@dataclass
class Case:
    """Who acts on whom, and where."""

    database: GameDatabase
    people: Sequence[Person]
    workspace: Game
    author: Any

    @property
    def person(self) -> Person:
        return self.people[0]

    @cached_property
    def login(self) -> Login:
        return read_settings(self.database, self.workspace, has_plugin=self.plugin.is_running)

    @cached_property
    def plugin(self) -> Plugin:
        return Plugin.find(self.database)


@dataclass
class Plan:
    #: What the person agrees to. The numbers in the changes may move while the player plays.
    summary: str
    changes: list[RowChange] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Kind(forms.Form):
    """Its fields say what to do. Whatever cannot be done raises a UserError."""

    slug: ClassVar[str]
    title: ClassVar[str]
    template: ClassVar[str] = "support/actions/act.html"
    #: Whether it reads and writes rows, and so must keep the game from saving meanwhile.
    writes: ClassVar[bool] = True
    #: Whether it needs the player to be offline, where no plugin runs.
    needs_logout = True
    undoes: PlayerAction | None = None

    def __init__(self, case: Case, data: Any = None) -> None:
        super().__init__(data)
        self.case = case
        self.prepare(GameRows(case.database))

    @classmethod
    def hindrance(cls, case: Case) -> str:
        """Why it cannot be offered here at all."""
        return ""

    @classmethod
    def suits(cls, case: Case) -> bool:
        """Whether a player's page has a button for it."""
        return True

    @property
    def is_sweeping(self) -> bool:
        """Whether a protected environment asks for its name."""
        return len(self.case.people) != 1

    def prepare(self, rows: GameRows) -> None:
        """Fill in the choices that the environment has."""

    def plan(self, rows: GameRows) -> Plan:
        raise NotImplementedError

    def tell_game(self) -> None:
        """The whole of an action that writes no row."""

    def offer(self, name: str, choices: Sequence[tuple[Any, str]]) -> None:
        chooser: Any = self.fields[name]
        chooser.choices = choices
