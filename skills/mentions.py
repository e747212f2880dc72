"""What skills, levels and other modifiers name inside their text."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db.models import Q

from reldens_admin.engine import js, stat_paths
from reldens_admin.engine.action_sprites import ACTION_SPRITES, CONTROLS, sprite_paths
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.links import ImpliesFile, Link
from reldens_admin.workspace.tables import batched


class StatPath(Link):
    """A property of a player or an enemy. Those such as `stats/hp` name a stat."""

    is_checked = False

    def __init__(self, column: str) -> None:
        super().__init__(column, "skills.Stat", by="key")

    def _paths(self, text: str) -> list[str]:
        return [text]

    def values(self, row: Row) -> Iterable[str]:
        keys = map(stat_paths.stat_key, self._paths(row[self.column] or ""))
        return [key for key in keys if key is not None]

    def as_written(self, value: Any) -> str:
        return f"/{value}"

    def _narrowed(self, values: Collection[Any]) -> Iterable[Q]:
        groups = (stat_paths.CURRENT, stat_paths.MAXIMUM)
        paths = [f"{group}/{key}" for key in values for group in groups]
        return (Q(**{f"{self.field.attname}__in": some}) for some in batched(paths))

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        text = row[self.column]
        return text and ",".join(stat_paths.renamed(path, new) for path in self._paths(text))


class StatPaths(StatPath):
    """Several, with commas between them."""

    def _paths(self, text: str) -> list[str]:
        return text.split(",")

    def _narrowed(self, values: Collection[Any]) -> Iterable[Q]:
        return [~Q(**{self.field.attname: None})]


class ControlIcon(ImpliesFile):
    """A skill's button. One that only enemies use needs none."""

    is_checked = False

    def __init__(self) -> None:
        super().__init__("key", CONTROLS, ".png")


class AnimationSprites(ImpliesFile):
    """The images that an animation's JSON names: one, or one for each direction."""

    def __init__(self) -> None:
        super().__init__("animationData", ACTION_SPRITES, ".png")

    def values(self, row: Row) -> Iterable[str]:
        return sprite_paths(js.read_params(row[self.column]))

    def _narrowed(self, values: Collection[Any]) -> Iterable[Q]:
        return [Q()] if any(map(self.name_of, values)) else []
