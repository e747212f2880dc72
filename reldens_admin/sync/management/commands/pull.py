from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from reldens_admin.engine.versions import VERSIONS
from reldens_admin.sync import environments
from reldens_admin.sync.management.shipping import add_conflict_options, choices_from
from reldens_admin.sync.models import Environment
from reldens_admin.sync.pull import pull, summary
from reldens_admin.sync.sources import Source
from reldens_admin.workspace.commands import Command as BaseCommand


class Command(BaseCommand):
    help = "Read a game into the workspace. Its changes come in, and yours stay."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "source",
            nargs="*",
            help="an environment's name, SQL files in order, a mysql:// URL, or a game's project "
            "folder (default: the last source)",
        )
        parser.add_argument("--assets", metavar="DIR", help="the game's assets folder")
        parser.add_argument("--reldens", choices=VERSIONS, help="the game's Reldens version")
        add_conflict_options(parser).add_argument(
            "--discard",
            action="store_true",
            help="drop the workspace's changes, and replace the game if the source is another",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        places = [str(place) for place in options["source"]]
        named = Environment.objects.filter(name__iexact=places[0]) if len(places) == 1 else ()
        if environment := next(iter(named), None):
            source: Source | None = environments.source_of(environment)
        else:
            source = Source.parse(places) if places else environments.pulled_source()
        if source is None:
            raise CommandError("Name .sql files, a mysql:// URL or a game's project folder.")
        source = source.but(assets=options["assets"], version_name=options["reldens"])
        workspace = pull(
            source.read(self.say),
            discard=options["discard"],
            choices=choices_from(options),
            source=source,
            tell=self.say,
        )
        self.say(summary(workspace))
        if workspace.version_assumed:
            self.say("The files show no version, so that one is assumed. Name it with --reldens.")
