"""Setting and removing params on many objects. Needs an open action."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from objects.models import GameObject
from reldens_admin.engine import js, json_edit
from reldens_admin.engine.js import Json, JsonObject
from reldens_admin.engine.json_edit import UNSET
from reldens_admin.engine.versions import Version
from reldens_admin.engine.vocabulary import Param, params_for
from reldens_admin.panel.params.field import classes_of
from reldens_admin.panel.params.values import stored_object
from reldens_admin.workspace.errors import UserError


@dataclass(frozen=True)
class Setting:
    """A param of an object, or one field of a param that is a record."""

    column: str
    param: Param
    field: Param | None = None

    @property
    def leaf(self) -> Param:
        return self.field or self.param

    @property
    def key(self) -> str:
        return f"{self.param.key}.{self.field.key}" if self.field else self.param.key

    def is_read_by(self, obj: GameObject, version: Version) -> bool:
        classes = classes_of(obj.class_type_id, obj.private_params, version)
        return bool(params_for([self.param], classes, version))

    def patch(self, stored: JsonObject, value: Json) -> JsonObject:
        if self.field is None:
            return {self.param.key: value}
        record = stored.get(self.param.key)
        if not isinstance(record, dict):
            return {} if value is UNSET else {self.param.key: {self.field.key: value}}
        fields = (record | {self.field.key: value}).items()
        return {self.param.key: {key: item for key, item in fields if item is not UNSET}}


def _edit(obj: GameObject, setting: Setting, value: Json) -> None:
    text = getattr(obj, setting.column)
    try:
        stored = stored_object(text)
    except js.JsonError as error:
        raise UserError(
            f"Nothing was saved. The {setting.column} of {obj} cannot be read: {error}. "
            "Repair them, or leave that object out."
        ) from None
    patched = stored | setting.patch(stored, value)
    wanted = {key: item for key, item in patched.items() if item is not UNSET}
    if changed := json_edit.differences(stored, wanted):
        setattr(obj, setting.column, json_edit.patch(text, changed))


def set_params(
    objects: Iterable[GameObject], values: Sequence[tuple[Setting, Json]], version: Version
) -> None:
    """UNSET removes a param. A value goes only to the objects whose class reads it."""
    for obj in objects:
        for setting, value in values:
            if value is UNSET or setting.is_read_by(obj, version):
                _edit(obj, setting, value)
        obj.save()
