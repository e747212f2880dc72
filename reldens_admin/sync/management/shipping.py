"""What the commands that reach an environment have in common."""

from argparse import ArgumentParser, ArgumentTypeError, _MutuallyExclusiveGroup
from typing import Any

from django.core.management import CommandError

from reldens_admin.sync.courier import When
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
        parser.add_argument(
            "--when",
            choices=When.values,
            help="with the plugin, make rooms that have players again now, or once they are empty "
            "(default: now, or empty for a protected environment)",
        )

    def describe(self, shipment: Shipment, when: str | None) -> None:
        shipment.courier.choose(when)
        for line in (*shipment.sentences, *shipment.decisions):
            self.say(one_line(f"    {line}"))
        places = shipment.folders.values() or ["the game's assets"]
        for place in places if shipment.file_summary else ():
            self.say(one_line(f"In {place} it {shipment.file_summary}."))
        if shipment.warning:
            self.say(f"Warning: {shipment.warning}")
        self.say(shipment.restart_advice)
        if rooms := shipment.courier.remade_rooms:
            self.say(one_line(f"Made again {shipment.courier.when.label.lower()}: {rooms}."))

    def follow(self, shipment: Shipment) -> None:
        """Say what the running game makes of it."""
        if outcome := shipment.courier.outcome():
            told = one_line(f"In the running game: {outcome}")
            if outcome.state == "failed":
                raise CommandError(told)
            self.say(told)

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
            return self.ask(f"{environment} is protected. Type its name to go on: ")
        if not options["yes"]:
            self.require_yes(verb)
        return ""
