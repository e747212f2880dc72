from typing import Any

from django.core.management import CommandError

from reldens_admin.sync import environments
from reldens_admin.sync.management.shipping import ShippingCommand
from reldens_admin.sync.publish.rollback import Rollback


class Command(ShippingCommand):
    help = "Take back the last release that an environment has, with its files."

    def handle(self, *args: Any, **options: Any) -> None:
        environment = environments.named(options["to"])
        rollback = Rollback.make(environment)
        if obstacle := rollback.shipment.obstacle:
            raise CommandError(f"Nothing was rolled back. {obstacle}")
        self.say(f"From {environment}, at {rollback.shipment.visit.source.address}:")
        self.say(f"  Undo “{rollback.release}”")
        self.describe(rollback.shipment, options["when"])
        for note in rollback.run(typed=self.confirm("Roll back", rollback.shipment, options)):
            self.say(note)
        self.follow(rollback.shipment)
