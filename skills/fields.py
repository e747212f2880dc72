"""Columns that hold the paths of stats. Any form shows them as lists to pick from."""

from typing import Any

from reldens_admin.workspace.fields import Text, Varchar
from skills.widgets import StatSelect, StatsSelect


class PathField(Varchar[Any, Any]):
    """Declare a `StatPath` in the model's mentions too, so that it follows a rename."""

    def formfield(self, *args: Any, **kwargs: Any) -> Any:
        return super().formfield(*args, **kwargs | {"widget": StatSelect.of_the_game()})

    def deconstruct(self) -> Any:
        """To a migration it is plain text."""
        name, _, args, kwargs = super().deconstruct()
        return name, f"{Varchar.__module__}.Varchar", args, kwargs


class PathsField(Text[Any, Any]):
    """Several paths, with commas between them. Its mention is a `StatPaths`."""

    def formfield(self, *args: Any, **kwargs: Any) -> Any:
        return super().formfield(*args, **kwargs | {"widget": StatsSelect.of_the_game()})
