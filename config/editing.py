"""Writing one setting by its full path, as commands, the API and the switches do."""

from django.core.exceptions import ValidationError

from config.models import Config
from config.values import to_text, type_of
from reldens_admin.engine import js
from reldens_admin.engine.config import ConfigRow
from reldens_admin.engine.js import Json
from reldens_admin.engine.vocabulary.settings import KNOWN_TYPES
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.loader import load_game

#: What it takes to set and to clear any path.
WRITE_PERMISSIONS = ("config.add_config", "config.change_config", "config.delete_config")


class NoSuchSetting(UserError):
    pass


def find(name: str) -> ConfigRow | None:
    row = load_game().config_row(name)
    return row if row and str(row) == name else None


def _validate(setting: Config) -> None:
    text = f"{setting}{setting.value}"
    if js.printable(text) != text:
        raise UserError("A setting cannot hold a NUL character or text that is not Unicode.")
    try:
        setting.clean_fields(exclude={"type", "scope", "path"} if setting.pk else {"type"})
    except ValidationError as error:
        reasons = (f"{field}: {' '.join(texts)}" for field, texts in error.message_dict.items())
        raise UserError(f"Nothing was saved. {' '.join(reasons)}") from None


def set_value(
    name: str,
    value: Json,
    value_type: int | None = None,
    *,
    author: object,
    type_if_new: int | None = None,
) -> Config:
    """Create or change the setting at `scope/path`. It keeps its type unless one is given."""
    scope, _, path = name.partition("/")
    with action(f"Set {name}", author=author):
        if row := find(name):
            setting = Config.from_row(vars(row))
        else:
            usual = KNOWN_TYPES.get(name) or type_if_new or type_of(value)
            setting = Config(scope=scope, path=path, type_id=usual)
        setting.type_id = value_type or setting.type_id
        setting.value = to_text(value, setting.type_id)
        _validate(setting)
        setting.save()
        if any(row.id == setting.pk for row in load_game().config.shadowed):
            raise UserError(
                f"The engine would ignore {name}: an older setting above or below this path "
                "already gives it a value. Change that one."
            )
    return setting


def delete_value(name: str, *, author: object) -> None:
    with action(f"Delete setting {name}", author=author):
        if not (row := find(name)):
            raise NoSuchSetting(f"No setting has exactly the path {name}.")
        Config.objects.get(pk=row.id).delete()
