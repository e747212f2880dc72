from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from reldens_admin.team.backup.writing import back_up
from reldens_admin.workspace.commands import Command as BaseCommand


class Command(BaseCommand):
    help = "Write the whole workspace to a zip file. The panel may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        self.load_game()  # With a mistyped home, an empty backup would replace a good one.
        back_up(file)
        self.say(f"Wrote {file}.")
