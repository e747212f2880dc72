"""Between a typed value and the text that a setting stores."""

from reldens_admin.engine import js
from reldens_admin.engine.config import ValueType, read_value
from reldens_admin.engine.js import Json, show
from reldens_admin.workspace.errors import UserError

TYPES = {value_type.name.lower(): value_type for value_type in ValueType}


def type_of(value: Json) -> ValueType:
    if isinstance(value, bool):
        return ValueType.BOOLEAN
    if js.is_number(value):
        return ValueType.FLOAT
    return ValueType.JSON if isinstance(value, dict | list) else ValueType.STRING


def guess_type(text: str) -> ValueType:
    try:
        return type_of(js.parse(text))
    except js.JsonError:
        return ValueType.STRING


def to_text(value: Json, value_type: int | None) -> str:
    """What to store for the engine to read this value. A string is stored as it is."""
    if isinstance(value, str):
        return value
    if value_type == ValueType.BOOLEAN and isinstance(value, bool):
        return str(int(value))
    text = js.to_string(value) if value_type == ValueType.COMMA_SEPARATED else js.stringify(value)
    if (read := read_value(text, value_type)) != value:
        raise UserError(
            f"With this setting's type, the engine would read {show(value):.80} as "
            f"{show(read):.80}. Give a value of that type, or name another type."
        )
    return text
