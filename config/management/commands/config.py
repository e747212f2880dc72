from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from config.editing import set_value
from config.values import TYPES, guess_type
from reldens_admin.engine import js
from reldens_admin.engine.json_edit import UNSET
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.commands import Command as BaseCommand

AUTHOR = "command line"


class Command(BaseCommand):
    help = "Read or write a setting."

    def add_arguments(self, parser: ArgumentParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        read = verbs.add_parser("get", help="print, as JSON, what the engine reads at a path")
        write = verbs.add_parser("set", help="create or change a setting")
        for verb in (read, write):
            verb.add_argument("name", metavar="SCOPE/PATH")
        write.add_argument("value", metavar="VALUE", help="the text to store")
        write.add_argument(
            "--type",
            choices=TYPES,
            help="default: the setting's own, or what a new value looks like",
        )

    def handle(self, *args: Any, verb: str, name: str, **options: Any) -> None:
        config, name = self.load_game().config, name.strip("/")
        if verb == "set":
            self._set(name, options["value"], TYPES.get(options["type"]))
        elif (value := config.get(name, UNSET)) is UNSET:
            raise CommandError(f"Nothing is set at {name}. Give a scope, then a path.")
        else:
            self.stdout.write(js.stringify(value))

    def _set(self, name: str, text: str, value_type: int | None) -> None:
        with action(f"Set {name}", author=AUTHOR) as draft:
            setting = set_value(name, text, value_type, author=AUTHOR, type_if_new=guess_type(text))
        for problem in draft.check.introduced:
            self.say(f"Warning: {problem.message} {problem.fix}")
        self.say(f"The engine reads {name} as {js.show(setting.parsed)}.")
