"""What the commands that reach an environment have in common."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, _MutuallyExclusiveGroup
from typing import Any

from django.core.management import CommandError

from reldens_admin.sync.export.text import one_line
from reldens_admin.sync.merge.conflicts import Choices, Side
from reldens_admin.sync.publish.shipment import Shipment
from reldens_admin.workspace.commands import Command


def _pair(text: str) -> tuple[str, str]:
    old, equals, new = text.partition("=")
    if not (old and equals and new):
        raise ArgumentTypeError("write the workspace's key, then =, then the game's key")
    return old, new


def add_conflict_options(parser: ArgumentParser) -> _MutuallyExclusiveGroup:
    parser.add_argument(
        "--renamed",
        action="append",
        type=_pair,
        default=[],
        metavar="OLD=NEW",
        help="the row that the workspace calls OLD is the one that the game calls NEW",
    )
    winners = parser.add_mutually_exclusive_group()
    for side in Side:
        meaning = f"{side.who} wins every conflict"
        winners.add_argument(
            f"--{side}", dest="winner", action="store_const", const=side, help=meaning
        )
    return winners


def choices_from(options: dict[str, Any]) -> Choices:
    return Choices(otherwise=options["winner"], renamed=dict(options["renamed"]))


class ShippingCommand(Command):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--to", metavar="NAME", help="the environment (default: the pulled one)"
        )
        parser.add_argument("--yes", action="store_true", help="do not ask first")
        parser.add_argument(
            "--confirm",
            metavar="NAME",
            help="a protected environment's name, in place of typing it",
        )

    def describe(self, shipment: Shipment) -> None:
        for line in (*shipment.sentences, *shipment.decisions):
            self.say(one_line(f"    {line}"))
        for folder in shipment.folders.values() if shipment.file_summary else ():
            self.say(one_line(f"In {folder} it {shipment.file_summary}."))
        if shipment.warning:
            self.say(f"Warning: {shipment.warning}")
        self.say(shipment.restart_advice)

    def confirm(self, verb: str, shipment: Shipment, options: dict[str, Any]) -> str:
        """Raise unless the person agrees. Returns what they gave as the environment's name."""
        environment = shipment.visit.environment
        if options["confirm"] is not None:
            if options["confirm"] != environment.name:
                raise CommandError(
                    f"Nothing was done: this is {environment}, not {options['confirm']}."
                )
            return str(options["confirm"])
        if environment.is_protected:
            if options["yes"]:
                raise CommandError(f"{environment} is protected. Add --confirm {environment}.")
            return self._ask(f"{environment} is protected. Type its name to go on: ")
        if not options["yes"] and self._ask(f"{verb}? [y/N] ").lower() not in ("y", "yes"):
            raise CommandError("Nothing was done. Answer y, or pass --yes.")
        return ""

    def _ask(self, question: str) -> str:
        self.stderr.write(question, style_func=str, ending="")
        self.stderr.flush()
        return sys.stdin.readline().strip()
