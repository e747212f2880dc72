from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from reldens_admin.team.backup.reading import restore
from reldens_admin.workspace.commands import Command as BaseCommand


class Command(BaseCommand):
    help = "Fill the workspace from a backup, made on either database. Stop the panel first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="overwrite the game that the workspace holds"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        restore(file, replace=replace)
        self.say(f"Restored {file}.")
