import json
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management import CommandError

from reldens_admin.panel.wording import counted
from reldens_admin.sync import drift, pending, summary
from reldens_admin.sync.export.text import one_line
from reldens_admin.sync.models import Environment, Release
from reldens_admin.sync.status import Status, statuses
from reldens_admin.workspace.commands import Command as BaseCommand
from reldens_admin.workspace.errors import UserError

_LISTED = 20


def _as_json(status: Status, error: str | None) -> dict[str, Any]:
    environment = status.environment
    return {
        "name": environment.name or None,
        "source": status.source and str(status.source),
        "pulled": environment.is_pulled,
        "protected": environment.is_protected,
        "error": error,
        "has": [release.number for release in status.has],
        "lacks": [release.number for release in status.lacks],
        "foreign": status.foreign,
        "drift": environment.drift,
        "drift_count": environment.drift_count,
    }


def _as_text(status: Status, error: str | None) -> Iterator[str]:
    environment = status.environment
    marks = ["pulled"] * environment.is_pulled + ["protected"] * environment.is_protected
    yield f"{environment}: {', '.join([str(status.source or 'not connected'), *marks])}"
    if error:
        yield f"  {error} This is as it was last seen."
    yield f"  Has {counted(len(status.has), 'release')}" + (
        f", up to {status.has[-1]}" if status.has else ""
    )
    yield from (f"  Lacks {release}" for release in status.lacks)
    yield from (f"  Has {title}, from another workspace" for title in status.foreign)
    if environment.compared_at:
        count = environment.drift_count
        yield f"  Has drifted in {counted(count, 'place')}:" if count else "  Has not drifted"
        yield from (f"    {line}" for line in environment.drift[:_LISTED])
        yield from [f"    And {count - _LISTED:,} more"] if count > _LISTED else ()


class Command(BaseCommand):
    help = "Show what is pending, which releases each environment has, and where it has drifted."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        self.load_game()
        environments = list(Environment.objects.all())
        errors = list(map(self._compare, environments))
        found, changes = list(zip(statuses(environments), errors, strict=True)), pending.changes()
        if options["json"]:
            known = Release.objects.all()
            result = {
                "pending": [thing.sentence for thing in summary.summarise(changes)],
                "releases": list(known.values("number", "name", "uid", "state")),
                "environments": [_as_json(*each) for each in found],
            }
            self.stdout.write(json.dumps(result, indent=2))
        else:
            lines = [f"Pending: {counted(len(changes), 'change')}"]
            lines += [f"  {sentence}" for sentence in summary.sentences(changes)]
            if not any(environment.is_pulled for environment in environments):
                lines += [
                    f"The pulled game lacks {release}" for release in Release.objects.waiting()
                ]
            lines += [line for each in found for line in _as_text(*each)]
            self.stdout.write("\n".join(map(one_line, lines)))
        if unread := [str(status.environment) for status, error in found if error]:
            raise CommandError(f"Could not compare {', '.join(unread)}.")

    def _compare(self, environment: Environment) -> str | None:
        try:
            drift.compare(environment)
        except UserError as error:
            return str(error)
        return None
