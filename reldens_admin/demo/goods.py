"""The demo game's items and its music."""

from typing import NamedTuple

from audio.models import AudioCategory, Sound
from items.models import ICON, SLOT_ICONS, Drop, Item, ItemGroup, ItemModifier, ItemType, Kind
from reldens_admin.demo import icons, tune
from reldens_admin.demo.canvas import TILE_PX
from reldens_admin.demo.rows import Rows
from reldens_admin.engine.files import AUDIO, SPRITES
from rooms.models import Room


class Good(NamedTuple):
    label: str
    description: str
    kind: Kind = Kind.STACKING
    #: A stat, and what using or wearing the item adds to it.
    gain: tuple[str, int] | None = None


#: In the order of their ids.
ITEMS = {
    "coins": Good("Coins", "Mostly round."),
    "kelp_tea": Good("Kelp tea", "Restores 25 health.", Kind.STACKING_USABLE, ("hp", 25)),
    "storm_lantern": Good("Storm lantern", "It has never yet gone out.", Kind.PLAIN),
    "pickaxe": Good("Pickaxe", "Meant for rocks. Adds 4 attack.", Kind.EQUIPMENT, ("atk", 4)),
    "jelly": Good("Jelly", "It is still wobbling."),
    "spores": Good("Spores", "Do not sneeze."),
    "amber": Good("Amber", "The peddler pays well for it."),
    "cutlass": Good("Cutlass", "Salt-stained. Adds 12 attack.", Kind.EQUIPMENT, ("atk", 12)),
    "ember_tonic": Good("Ember tonic", "Restores 80 health.", Kind.STACKING_USABLE, ("hp", 80)),
}
#: The items that monsters drop.
_LOOT = ("jelly", "spores")
_ADD = 1


def add_items(rows: Rows) -> None:
    for kind in Kind:
        rows.add(ItemType, pk=kind.value, key=kind.name.lower())
    hand = rows.add(ItemGroup, key="weapon", label="Hand", files_name="hand.png", sort=1)
    rows.files[f"{SLOT_ICONS}hand.png"] = icons.icon("cutlass")
    for key, (label, description, kind, gain) in ITEMS.items():
        slot = hand if kind is Kind.EQUIPMENT else None
        item = rows.add(
            Item, key=key, label=label, description=description, type_id=kind.value, group=slot
        )
        rows.files[ICON.path_of(key)] = icon = icons.icon(key)
        if gain:
            stat, amount = gain
            limit = None if slot else f"statsBase/{stat}"
            effect = {"property_key": f"stats/{stat}", "value": str(amount), "maxProperty": limit}
            rows.add(ItemModifier, item=item, key=stat, operation_id=_ADD, **effect)
        if key in _LOOT:
            name = f"{key}-drop"
            rows.files[f"{SPRITES}{name}.png"] = icon
            frames = {"frameWidth": TILE_PX, "frameHeight": TILE_PX, "start": 0, "end": 0}
            rows.add(Drop, item=item, asset_key=name, file=f"{name}.png", extra_params=frames)


def add_music(rows: Rows, room: Room) -> None:
    music = rows.add(AudioCategory, category_key="music", category_label="Music", single_audio=1)
    rows.add(AudioCategory, category_key="sound", category_label="Sound")
    rows.files[f"{AUDIO}harbour-waltz.wav"] = tune.waltz()
    tuned = {"files_name": "harbour-waltz.wav", "config": {"volume": 0.5}}
    rows.add(Sound, audio_key=room.name, room=room, category=music, **tuned)
