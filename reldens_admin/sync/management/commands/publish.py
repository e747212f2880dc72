import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from reldens_admin.panel.history.entries import describe
from reldens_admin.panel.wording import counted
from reldens_admin.sync.export.text import one_line
from reldens_admin.sync.publish import publish
from reldens_admin.sync.publish.plan import Plan
from reldens_admin.workspace.commands import Command as BaseCommand

_LISTED = 20


class Command(BaseCommand):
    help = "Apply everything that the connected game lacks: releases, then the pending changes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--yes", action="store_true", help="do not ask first")
        parser.add_argument(
            "--name", default="", help="the release that the pending changes become"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        plan = Plan.make()
        if plan.is_empty:
            self.say(str(plan.obstacle))
            return
        # Publishing judges the changes itself, which for a large release is worth doing only once.
        if not options["yes"] and plan.obstacle:
            raise CommandError(f"Nothing was published. {plan.obstacle}")
        self._describe(plan)
        if not options["yes"]:
            self.stderr.write("Publish? [y/N] ", style_func=str, ending="")
            self.stderr.flush()
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise CommandError("Nothing was published. Answer y, or pass --yes.")
        publish(plan.fingerprint, author="command line", name=options["name"], tell=self.say)

    def _describe(self, plan: Plan) -> None:
        self.say(f"To {plan.address}:")
        for release in plan.releases:
            self.say(f"  {release} ({counted(release.change_count, 'change')})")
        if plan.pending:
            self.say(f"  {counted(len(plan.pending), 'pending change')}")
        for entry in describe(plan.pending[:_LISTED]):
            self.say(one_line(f"    {entry.verb} {entry.kind} {entry.row}"))
        if plan.pending[_LISTED:]:
            self.say("    and more, which `export` shows")
        for folder in plan.folders.values() if plan.files else ():
            self.say(one_line(f"In {folder} it {plan.file_summary}."))
        if plan.warning:
            self.say(f"Warning: {plan.warning}")
        self.say(plan.restart_advice)
