import json
from argparse import ArgumentParser
from collections import Counter
from itertools import groupby
from operator import itemgetter
from typing import Any

from reldens_admin.engine.problems import Severity
from reldens_admin.panel.wording import counted
from reldens_admin.workspace import lint
from reldens_admin.workspace.commands import Command as BaseCommand


class Command(BaseCommand):
    help = "List what will break in the game. Exits with 1 if there is an error."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print a JSON list")

    def handle(self, *args: Any, **options: Any) -> None:
        game = self.load_game()
        problems = [lint.describe_problem(problem, game) for problem in lint.all_problems(game)]
        problems.sort(key=lint.report_order)
        if options["json"]:
            self.stdout.write(json.dumps(problems, indent=2))
        else:
            self._report(problems)
        totals = Counter(problem["severity"] for problem in problems)
        self.say(", ".join(counted(totals[severity], severity) for severity in Severity))
        if totals[Severity.ERROR]:
            raise SystemExit(1)

    def _report(self, problems: list[dict[str, Any]]) -> None:
        paint = {"error": self.style.ERROR, "warning": self.style.WARNING}
        for room, found in groupby(problems, itemgetter("room")):
            self.stdout.write(self.style.MIGRATE_HEADING(room or "The whole game"))
            for p in found:
                self.stdout.write(
                    f"  {paint[p['severity']](p['severity'])}  {p['message']}\n"
                    f"      {p['fix']}  [{p['rule']}, {p['table']} {p['row_id']}]"
                )
