from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from reldens_admin.engine.versions import VERSIONS
from reldens_admin.sync import sources
from reldens_admin.sync.pull import pull
from reldens_admin.workspace.commands import Command as BaseCommand
from rooms.models import Room


class Command(BaseCommand):
    help = "Read a game into the workspace."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", nargs="+", type=Path, help=".sql or .sql.gz files, in order")
        parser.add_argument("--assets", type=Path, metavar="DIR", help="the game's assets folder")
        parser.add_argument("--reldens", choices=VERSIONS, help="the game's Reldens version")
        parser.add_argument("--discard", action="store_true", help="drop the workspace's changes")

    def handle(self, *args: Any, **options: Any) -> None:
        copy = sources.read_sql(sources.open_all(options["source"]), self.say)
        if options["assets"]:
            copy.files = sources.read_assets(options["assets"], self.say)
        workspace = pull(copy, version=VERSIONS.get(options["reldens"]), discard=options["discard"])
        self.say(f"Pulled {Room.objects.count()} rooms for Reldens {workspace.version_name}.")
        if workspace.version_assumed:
            self.say("The files show no version, so that one is assumed. Name it with --reldens.")
