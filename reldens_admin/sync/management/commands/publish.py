from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from reldens_admin.panel.wording import counted
from reldens_admin.sync import environments, releases
from reldens_admin.sync.management.shipping import (
    ShippingCommand,
    add_conflict_options,
    choices_from,
)
from reldens_admin.sync.publish import publish
from reldens_admin.sync.publish.plan import Plan

_AUTHOR = "command line"


class Command(ShippingCommand):
    help = "Apply everything that an environment lacks: releases, then the pending changes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        pending = parser.add_mutually_exclusive_group()
        pending.add_argument(
            "--name", default="", help="the release that the pending changes become"
        )
        pending.add_argument(
            "--released", action="store_true", help="leave the pending changes out"
        )
        add_conflict_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        plan = Plan.make(
            environments.named(options["to"]),
            choose=releases.nothing if options["released"] else releases.everything,
            choices=choices_from(options),
            name=options["name"],
            author=_AUTHOR,
        )
        if plan.is_empty and plan.shipment.visit.source.is_live:
            self.say(str(plan.obstacle))
            return
        if plan.obstacle:
            raise CommandError(f"Nothing was published. {plan.obstacle}")
        self.say(f"To {plan.environment}, at {plan.shipment.visit.source.address}:")
        for release in plan.releases:
            count = counted(release.change_count, "change" if release.pk else "pending change")
            self.say(f"  {release} ({count})")
        self.describe(plan.shipment, options["when"])
        typed = self.confirm("Publish", plan.shipment, options)
        for note in publish(plan, author=_AUTHOR, typed=typed):
            self.say(note)
        self.follow(plan.shipment)
