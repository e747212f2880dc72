"""What the writer and the reader of an archive agree on."""

from typing import Any

from objects.models import GameObject
from reldens_admin.workspace.fields import Reference
from reldens_admin.workspace.models import Content
from reldens_admin.workspace.tables import references

FORMAT = 1
MANIFEST = "room.json"
ASSETS = "assets/"

MAX_ZIP_BYTES = 64 * 2**20
MAX_EXPANDED_BYTES = 128 * 2**20
MAX_FILES = 1000
MAX_ROWS = 10_000


def outward_references(model: type[Content]) -> list[Reference[Any, Any]]:
    """Those that an archive spells as keys, since ids differ between games."""
    return [field for field in references(model) if field.related_model is not GameObject]


def is_known_by_id(field: Reference[Any, Any]) -> bool:
    return bool(getattr(field.related_model, "has_fixed_ids", False))


def keys_for(field: Reference[Any, Any]) -> dict[Any, Any]:
    """The key of each row that the field could refer to, by the value that it would hold."""
    target: Any = field.related_model
    key = target.unique_keys[0][0] if target.unique_keys else "key"
    key = "pk" if is_known_by_id(field) else key
    return dict(target._base_manager.order_by("-pk").values_list(field.target_field.name, key))
