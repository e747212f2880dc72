"""How the client cuts a spritesheet into frames."""

from dataclasses import dataclass

from reldens_admin.engine import js
from reldens_admin.engine.files import File
from reldens_admin.engine.js import Json, JsonObject


def whole(value: Json, fallback: int = 0) -> int:
    return int(value) if js.is_number(value) and 1 <= value < 2**31 else fallback


@dataclass(frozen=True)
class Frames:
    file: File
    #: The asset's `extra_params`.
    params: JsonObject

    @property
    def frame_width(self) -> int:
        return whole(self.params.get("frameWidth"), self.file.width or 1)

    @property
    def frame_height(self) -> int:
        return whole(self.params.get("frameHeight"), self.frame_width)

    def _starts(self, length: int | None, frame: int) -> range:
        margin, spacing = (whole(self.params.get(key)) for key in ("margin", "spacing"))
        return range(margin, (length or 0) - frame + 1, frame + spacing)

    @property
    def columns(self) -> range:
        return self._starts(self.file.width, self.frame_width)

    @property
    def rows(self) -> range:
        return self._starts(self.file.height, self.frame_height)

    @property
    def frame_count(self) -> int:
        return len(self.columns) * len(self.rows)
