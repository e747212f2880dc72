import sys
from typing import Any

from django.core.management import BaseCommand, CommandError

from reldens_admin.engine.game import Game
from reldens_admin.workspace import loader
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Workspace


class Command(BaseCommand):
    """The base of every command: a failure is one clear line."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {"--settings", "--pythonpath", "--verbosity", "--version"}

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except UserError as error:
            raise CommandError(error) from error

    def say(self, message: str) -> None:
        """Progress and messages go to standard error, leaving standard output to data."""
        self.stderr.write(message, style_func=str)

    def ask(self, question: str) -> str:
        self.stderr.write(question, style_func=str, ending="")
        self.stderr.flush()
        return sys.stdin.readline().strip()

    def require_yes(self, verb: str) -> None:
        if self.ask(f"{verb}? [y/N] ").lower() not in ("y", "yes"):
            raise CommandError("Nothing was done. Answer y, or pass --yes.")

    def load_game(self) -> Game:
        """The game, or an error: an empty workspace must not pass for a game with no problems."""
        if Workspace.load().is_empty:
            raise CommandError("The workspace is empty. Pull a game first.")
        return loader.load_game()
