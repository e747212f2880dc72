from argparse import ArgumentParser
from typing import Any

from reldens_admin.sync import environments
from reldens_admin.workspace.commands import Command as BaseCommand


class Command(BaseCommand):
    help = "Forget an environment, with its password. The game itself is not touched."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, **options: Any) -> None:
        environments.disconnect(environment := environments.named(options["name"]))
        self.say(f"Disconnected {environment}.")
