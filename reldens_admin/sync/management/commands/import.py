import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from reldens_admin.panel.wording import counted, listed
from reldens_admin.sync.export.text import one_line
from reldens_admin.sync.folder.importing import Renamed, as_lines, import_folder
from reldens_admin.sync.folder.loading import has_nothing_to_lose, load
from reldens_admin.sync.folder.reading import Folder
from reldens_admin.sync.summary import sentences
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.commands import Command as BaseCommand
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Workspace

_ANSWERS = {"y": True, "yes": True, "k": False, "keep": False}


class _Undecided(Exception):
    """It rolls the action back, so that nobody's edit waits on the question."""

    def __init__(self, deletions: Sequence[Change]) -> None:
        self.deletions = deletions


def _undecided(deletions: Sequence[Change]) -> bool:
    raise _Undecided(deletions)


class Command(BaseCommand):
    help = (
        "Make the differences of a folder from `export --files` pending changes. "
        "In an empty workspace, load the game."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR")
        lacking = parser.add_mutually_exclusive_group()
        for flag in ("delete", "keep"):
            text = f"{flag} the rows and files that the folder lacks, with no question"
            lacking.add_argument(f"--{flag}", action="store_true", help=text)
        parser.add_argument(
            "--renamed",
            nargs=3,
            action="append",
            default=[],
            metavar=("TABLE", "OLD", "NEW"),
            help="the folder's NEW is the workspace's OLD, so it keeps its id",
        )
        parser.add_argument(
            "--allow-errors", action="store_true", help="take changes that bring new errors"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            folder, workspace = Folder(options["folder"]), Workspace.load()
            if folder.skipped:
                self.say(
                    f"Skipping what is neither content nor an asset: {listed(folder.skipped)}."
                )
            if has_nothing_to_lose(workspace):
                self._load(folder, workspace)
            else:
                self._merge(folder, workspace, options)
        except UserError as error:
            lines = map(one_line, str(error).split("\n"))
            raise CommandError("\n".join(["Nothing was imported.", *lines])) from error

    def _load(self, folder: Folder, workspace: Workspace) -> None:
        if warnings := load(folder):
            self.say(f"The game's database may refuse these values:\n{as_lines(warnings)}")
        count = counted(sum(map(len, folder.tables.values())), "row")
        files, version = counted(len(folder.assets), "file"), folder.version.name
        instead = ", in place of the demo game" if workspace.is_demo else ""
        self.say(f"Loaded {count} and {files} for Reldens {version}{instead}.")

    def _merge(self, folder: Folder, workspace: Workspace, options: dict[str, Any]) -> None:
        if folder.version != workspace.version:
            versions = f"{folder.version.name}, and the workspace stays on {workspace.version_name}"
            self.say(f"The folder is for Reldens {versions}.")
        attempt = partial(
            import_folder,
            folder,
            author="command line",
            renamed=[Renamed(*each) for each in options["renamed"]],
            allow_errors=options["allow_errors"],
        )
        is_decided = options["delete"] or options["keep"]
        try:
            changes = attempt((lambda _: bool(options["delete"])) if is_decided else _undecided)
        except _Undecided as question:
            shown, answer = question.deletions, self._ask(question.deletions)

            def agreed(deletions: Sequence[Change]) -> bool:
                if answer and deletions != shown:
                    raise UserError("The workspace has changed since the question. Import again.")
                return answer

            changes = attempt(agreed)
        if changes:
            self.say(f"Imported {counted(len(changes), 'change')}, which History can undo:")
            self._list(changes)
        else:
            self.say("The workspace already has all that is in the folder.")

    def _list(self, changes: Sequence[Change]) -> None:
        for sentence in sentences(changes):
            self.say(one_line(f"  {sentence}"))

    def _ask(self, deletions: Sequence[Change]) -> bool:
        self.say(f"The folder lacks {counted(len(deletions), 'row')}. To match it would mean:")
        self._list(deletions)
        self.say("If one of them only has a new key, say so with --renamed TABLE OLD NEW.")
        answer = ""
        if sys.stdin and sys.stdin.isatty():
            self.stderr.write("Delete them? [y]es, [k]eep, [N]o: ", style_func=str, ending="")
            self.stderr.flush()
            answer = sys.stdin.readline().strip().lower()
        if answer not in _ANSWERS:
            raise UserError("Pass --delete to delete what the folder lacks, or --keep to keep it.")
        return _ANSWERS[answer]
