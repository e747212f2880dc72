from pathlib import Path

from django.conf import settings
from django.db import models

from reldens_admin.engine.files import AUDIO, ITEM_ICONS, MAPS
from reldens_admin.workspace.declarations import Words
from reldens_admin.workspace.models.base import Tracked

_NOUNS = {MAPS: "tileset", ITEM_ICONS: "icon", AUDIO: "sound"}


def blob_path(digest: str) -> Path:
    return settings.HOME / "files" / digest


class GameFile(Tracked):
    """A map or an image. Content is stored once under its hash and never changes."""

    matched_by = ("path",)

    #: Inside the game's `assets` folder, such as `maps/town.json`.
    path = models.TextField(db_index=True)
    digest = models.CharField(max_length=64)
    size = models.BigIntegerField()
    width = models.IntegerField(null=True)
    height = models.IntegerField(null=True)

    class Meta:
        db_table = "game_files"
        verbose_name = "file"

    def __str__(self) -> str:
        return self.path

    def in_words(self) -> Words:
        if self.path.startswith(MAPS) and self.path.endswith(".json"):
            return Words("map")
        nouns = (noun for folder, noun in _NOUNS.items() if self.path.startswith(folder))
        return Words(next(nouns, "image" if self.width else "file"))

    @property
    def blob(self) -> Path:
        return blob_path(self.digest)
