from collections.abc import Iterable

from reldens_admin.engine import js
from reldens_admin.engine.files import SPRITES
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.links import ImpliesFile


class UseAnimation(ImpliesFile):
    """The spritesheet of an item that plays an animation when it is used."""

    also_reads = ("customData",)

    def __init__(self) -> None:
        super().__init__("key", SPRITES, ".png")

    def values(self, row: Row) -> Iterable[str]:
        is_animated = js.truthy(js.read_params(row["customData"]).get("animationData"))
        return super().values(row) if is_animated else []
