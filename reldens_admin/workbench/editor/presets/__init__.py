"""Short forms, each of which makes every row that a thing on the map needs."""

from django.http import Http404

from reldens_admin.workbench.editor.placing import Place
from reldens_admin.workbench.editor.presets.base import Preset
from reldens_admin.workbench.editor.presets.passages import Arrival, Door, Link
from reldens_admin.workbench.editor.presets.placed import (
    Obstacle,
    Resource,
    StandingNpc,
    Trader,
    WanderingNpc,
)
from reldens_admin.workbench.editor.presets.spawned import Enemies
from reldens_admin.workspace.errors import UserError

__all__ = ["PRESETS", "Preset", "find_preset"]

PRESETS: dict[str, type[Preset]] = {
    preset.name: preset
    for preset in (
        StandingNpc,
        WanderingNpc,
        Trader,
        Obstacle,
        Resource,
        Enemies,
        Door,
        Link,
        Arrival,
    )
}


def find_preset(name: str, place: Place) -> type[Preset]:
    if name not in PRESETS:
        raise Http404
    preset, version = PRESETS[name], place.scene.version
    if not preset.runs_on(version):
        raise UserError(f"{preset.heading} needs a later Reldens than {version.name}.")
    if hindrance := preset.hindrance(place):
        raise UserError(hindrance)
    return preset
