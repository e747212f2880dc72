from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from reldens_admin.engine.versions import VERSIONS
from reldens_admin.sync.pull import pull, summary
from reldens_admin.sync.pull.conflicts import Choices, Side
from reldens_admin.sync.sources import Source, connection
from reldens_admin.workspace.commands import Command as BaseCommand
from reldens_admin.workspace.models import Workspace


class Command(BaseCommand):
    help = "Read a game into the workspace. Its changes come in, and yours stay."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "source",
            nargs="*",
            help="SQL files in order, packed or not, a mysql:// URL, or a game's project folder "
            "(default: the last source)",
        )
        parser.add_argument("--assets", metavar="DIR", help="the game's assets folder")
        parser.add_argument("--reldens", choices=VERSIONS, help="the game's Reldens version")
        work = parser.add_mutually_exclusive_group()
        for side in Side:
            work.add_argument(
                f"--{side}",
                dest="winner",
                action="store_const",
                const=side,
                help=f"{side.who} wins every conflict",
            )
        work.add_argument(
            "--discard",
            action="store_true",
            help="drop the workspace's changes, and replace the game if the source is another",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        places = [str(place) for place in options["source"]]
        source = Source.parse(places) if places else connection.remembered(Workspace.load())
        if source is None:
            raise CommandError("Name .sql files, a mysql:// URL or a game's project folder.")
        source = source.but(assets=options["assets"], version_name=options["reldens"])
        workspace = pull(
            source.read(self.say),
            discard=options["discard"],
            choices=Choices(otherwise=options["winner"]),
            source=source,
            tell=self.say,
        )
        self.say(summary(workspace))
        if workspace.version_assumed:
            self.say("The files show no version, so that one is assumed. Name it with --reldens.")
