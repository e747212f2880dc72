import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from reldens_admin.engine.checks import RoomCheck
from reldens_admin.engine.game import Game
from reldens_admin.engine.problems import RULES
from reldens_admin.workspace import lint
from reldens_admin.workspace.commands import Command as BaseCommand

_COLUMNS = {
    "bytes": "Filtered",
    "max_bytes": "At most",
    "send_all_bytes": "sendAll",
    "state_bytes": "State",
}


class Command(BaseCommand):
    help = "Show how many bytes each room sends, or one room's scene data."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("room", nargs="?", help="a room's name (default: every room)")
        output = parser.add_mutually_exclusive_group()
        output.add_argument("--json", action="store_true", help="print a JSON list of sizes")
        output.add_argument("--raw", action="store_true", help="print the sceneData string")
        parser.add_argument("--send-all", action="store_true", help="with --raw: unfiltered")

    def handle(
        self, *args: Any, room: str | None, raw: bool, send_all: bool, **options: Any
    ) -> None:
        if raw and room is None:
            raise CommandError("--raw needs a room's name.")
        if send_all and not raw:
            raise CommandError("--send-all goes with --raw.")
        game = self.load_game()
        checks = lint.check_rooms(game, room)
        if raw:
            self._print_scene_data(next(checks), send_all)
            return
        sizes = []
        for check in checks:
            sizes.append(lint.describe_sizes(check))
            if room:
                self._explain(check)
        if options["json"]:
            self.stdout.write(json.dumps(sizes, indent=2))
        else:
            self._print_table(sizes, game)

    def _explain(self, check: RoomCheck) -> None:
        for reason in check.payload.approximations if check.payload else ():
            self.say(f"Approximate: {reason}")

    def _print_scene_data(self, check: RoomCheck, send_all: bool) -> None:
        if check.payload is None:
            raise CommandError(next(p.message for p in check.problems if RULES[p.rule].stops_room))
        self._explain(check)
        # No line break, so that `| wc -c` gives the size before any compacting.
        self.stdout.write(check.payload.text(send_all=send_all), ending="")

    def _print_table(self, sizes: list[dict[str, Any]], game: Game) -> None:
        titles = _COLUMNS | {"bytes": "Compact"} if game.is_compact else _COLUMNS
        numbers = (Column(title, justify="right") for title in titles.values())
        table = Table(Column("Room", overflow="fold"), *numbers, "", box=None)
        for room in sizes:
            note = (
                "never opens" if room["bytes"] is None else "" if room["exact"] else "approximate"
            )
            cells = (f"{room[key]:,}" if room[key] else "–" for key in _COLUMNS)
            table.add_row(Text(room["room"]), *cells, note)
        console = Console()
        with console.capture() as capture:
            console.print(table)
        self.stdout.write(capture.get())
