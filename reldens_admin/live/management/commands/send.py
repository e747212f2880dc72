from argparse import ArgumentParser
from typing import Any

from reldens_admin.live import one_setting
from reldens_admin.sync import environments
from reldens_admin.sync.management.shipping import ShippingCommand


class Command(ShippingCommand):
    help = "Send the workspace's value of one setting to an environment, alone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("setting", help="its whole path, such as server/rooms/data/sendAll")
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        environment = environments.named(options["to"])
        row = one_setting.workspace_row(options["setting"])
        shipment = one_setting.shipment_of(row, environment)
        if not shipment.changes:
            self.say(f"There is nothing to send: {environment} has that value already.")
            return
        self.say(f"To {environment}, at {shipment.visit.source}:")
        self.describe(shipment, options["when"])
        for note in one_setting.send(shipment, typed=self.confirm("Send", shipment, options)):
            self.say(note)
        self.follow(shipment)
