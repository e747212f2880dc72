"""The django-jsonform schema for a list of params."""

from collections.abc import Iterable

from reldens_admin.engine import js
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.vocabulary import WORLD_OPTIONS, Kind, Param

#: The choice that leaves a key out. django-jsonform's own booleans cannot be unset.
DEFAULT = "default"
ENTRY_ID = "id"
#: A hidden input that names the stored entry behind a row, whatever is edited or removed.
ORIGIN = "origin"


def choices(param: Param) -> dict[str, str]:
    """Labels by the JSON text of their values. Empty for a free input."""
    if param.kind is Kind.BOOL:
        return {"true": "Yes", "false": "No"}
    return {js.stringify(value): f"{label} ({value})" for value, label in param.choices.items()}


def entry_fields(item: Param) -> tuple[Param, ...]:
    """The inputs beside the id in one entry of a table."""
    return item.fields or (Param("value", item.kind, "Value"),)


def _when_unset(param: Param) -> str:
    if param in WORLD_OPTIONS:
        return f"Config, else {param.default_text}"
    return f"Default: {param.default_text}" if param.default_text else "Not set"


def _field(param: Param) -> JsonObject:
    unset = _when_unset(param)
    schema: JsonObject = {
        "title": param.label,
        "help_text": " · ".join(filter(None, (param.key, param.help))),
    }
    if labels := choices(param):
        options = {DEFAULT: unset} | labels
        listed = [{"title": title, "value": value} for value, title in options.items()]
        return schema | {"type": "string", "choices": listed}
    if param.kind is Kind.RECORD:
        return schema | schema_for(param.fields)
    if param.item is None:
        schema |= {
            "type": "number" if param.kind is Kind.NUMBER else "string",
            "placeholder": unset,
        }
        return schema | {"widget": "textarea"} if param.multiline else schema
    item = _field(param.item)
    if param.kind is Kind.TABLE:
        entry_id = Param(ENTRY_ID, Kind.TEXT, f"{param.item.label} id")
        item = schema_for([entry_id, *entry_fields(param.item)])
    if "keys" in item:
        item["keys"][ORIGIN] = {"type": "string", "widget": "hidden"}
    return schema | {"type": "array", "items": item, "minItems": 0}


def schema_for(params: Iterable[Param]) -> JsonObject:
    return {"type": "object", "keys": {param.key: _field(param) for param in params}}
