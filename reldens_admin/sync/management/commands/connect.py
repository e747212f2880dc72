from argparse import ArgumentParser, BooleanOptionalAction
from typing import Any

from reldens_admin.engine.versions import VERSIONS
from reldens_admin.sync import environments
from reldens_admin.sync.sources import Source
from reldens_admin.workspace.commands import Command as BaseCommand


class Command(BaseCommand):
    help = "Name an environment, such as dev or prod, to pull from and publish to."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument(
            "source", nargs="+", help="a project folder, a mysql:// URL or SQL files"
        )
        parser.add_argument("--assets", metavar="DIR", help="the game's assets folder")
        parser.add_argument("--reldens", choices=VERSIONS, help="the game's Reldens version")
        parser.add_argument(
            "--protected",
            action=BooleanOptionalAction,
            help="publishing there takes its own permission, and typing its name",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        source = Source.parse([str(place) for place in options["source"]])
        source = source.but(assets=options["assets"], version_name=options["reldens"])
        environment = environments.connect(options["name"], source, protected=options["protected"])
        self.say(f"Connected {environment}{', protected,' * environment.is_protected} to {source}.")
