"""A game's maps and images, by their paths inside its `assets` folder."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from reldens_admin.engine.maps import Defect, MapError, TiledMap, map_key

MAPS = "maps/"
SPRITES = "custom/sprites/"
ITEM_ICONS = "custom/items/"
#: The client loads it for players, unless a setting names another.
PLAYER_SPRITE = f"{SPRITES}player-base.png"
AUDIO = "audio/"
#: The endings by which the game's client tells the format of a sound.
AUDIO_SUFFIXES = ("mp3", "ogg", "wav", "m4a", "aac", "opus", "flac", "webm")


def map_path(map_filename: str) -> str:
    return f"{MAPS}{map_key(map_filename)}.json"


@dataclass(frozen=True)
class File:
    path: str
    digest: str
    #: In pixels, for an image that could be read.
    width: int | None = None
    height: int | None = None


@dataclass
class Files:
    by_path: Mapping[str, File]
    #: Reads the map with this digest, or raises MapError.
    load_map: Callable[[str], TiledMap]

    @cached_property
    def known(self) -> bool:
        """False for a game pulled without its assets, whose files cannot be judged."""
        return any(path.startswith(MAPS) for path in self.by_path)

    @cached_property
    def _by_lower_path(self) -> dict[str, File]:
        return {path.lower(): file for path, file in self.by_path.items()}

    def in_any_case(self, path: str) -> File | None:
        return self.by_path.get(path) or self._by_lower_path.get(path.lower())

    def map(self, map_filename: str) -> TiledMap | MapError | None:
        """A room's map, or why the engine cannot read it, or None if the files are unknown."""
        if not self.known:
            return None
        path = map_path(map_filename)
        if path not in self.by_path:
            fix = "Upload the map, or correct its name."
            if other := self.in_any_case(path):
                fix = f"Names are case-sensitive: the file is {other.path}."
            return MapError(Defect.MISSING, f"There is no file {path}.", fix)
        try:
            return self.load_map(self.by_path[path].digest)
        except MapError as error:
            return error
