"""Between stored JSON values and the data of their form."""

import math
from collections.abc import Iterable
from itertools import count

from reldens_admin.engine import js, json_edit
from reldens_admin.engine.js import Json, JsonObject
from reldens_admin.engine.json_edit import UNSET
from reldens_admin.engine.vocabulary import Kind, Param
from reldens_admin.panel.params.schema import DEFAULT, ENTRY_ID, ORIGIN, choices, entry_fields


def fits(param: Param, value: Json) -> bool:
    """Whether the form can show the value without changing it."""
    if value is UNSET:
        return True
    if not param.accepts(value) or (isinstance(value, float) and not math.isfinite(value)):
        return False
    if param.kind is Kind.ANY:
        return isinstance(value, str | int | float)
    if labels := choices(param):
        return js.stringify(value) in labels
    if param.item:
        items = js.spread(value)
        return "" not in items and all(v != "" and fits(param.item, v) for v in items.values())
    return all(fits(field, value.get(field.key, UNSET)) for field in param.fields)


def record_to_form(params: Iterable[Param], stored: JsonObject) -> JsonObject:
    return {param.key: _to_form(param, stored.get(param.key, UNSET)) for param in params}


def _entry(item: Param, value: Json) -> JsonObject:
    return value if item.fields else {"value": value}


def _row(kind: Kind, item: Param, key: str, value: Json) -> Json:
    if kind is Kind.TABLE:
        fields = record_to_form(entry_fields(item), _entry(item, value))
        return {ENTRY_ID: key} | fields | {ORIGIN: key}
    return _to_form(item, value) | {ORIGIN: key} if item.fields else _to_form(item, value)


def _to_form(param: Param, value: Json) -> Json:
    if choices(param):
        return DEFAULT if value is UNSET else js.stringify(value)
    if param.kind is Kind.RECORD:
        return record_to_form(param.fields, js.spread(value))
    if param.item:
        return [_row(param.kind, param.item, *member) for member in js.spread(value).items()]
    if param.kind is Kind.NUMBER:
        return None if value is UNSET else value
    return "" if value is UNSET else js.to_string(value)


def record_from_form(params: Iterable[Param], form: Json, stored: JsonObject) -> JsonObject:
    submitted = js.spread(form)
    values = stored | {
        param.key: _from_form(param, submitted[param.key], stored.get(param.key, UNSET))
        for param in params
        if param.key in submitted and fits(param, stored.get(param.key, UNSET))
    }
    return {key: value for key, value in values.items() if value is not UNSET}


def _with_originals(form: Json, stored: Json) -> list[tuple[Json, Json]]:
    """Pairs each of the form's rows with the stored one, whose unknown keys it must keep."""
    originals = js.spread(stored)
    return [
        (row, originals.get(js.to_string(js.spread(row).get(ORIGIN, "")), UNSET))
        for row in js.spread(form).values()
    ]


def _table_from_form(item: Param, rows: list[tuple[Json, Json]]) -> JsonObject:
    named = [js.to_string(js.spread(row).get(ENTRY_ID, "")) for row, _ in rows]
    spare = (str(number) for number in count(1) if str(number) not in named)
    table: JsonObject = {}
    for name, (row, original) in zip(named, rows, strict=True):
        stored = {} if original is UNSET else _entry(item, original)
        entry = record_from_form(entry_fields(item), row, stored)
        if entry or (name and item.fields):
            # A blank or repeated id gets a number, so that nothing typed is lost.
            key = name if name and name not in table else next(spare)
            table[key] = entry if item.fields else entry["value"]
    return table


def _scalar_from_form(param: Param, form: Json) -> Json:
    if form in (None, "") or (choices(param) and form == DEFAULT):
        return UNSET
    if not isinstance(form, str) or (param.kind is Kind.TEXT and not param.choices):
        return form
    try:
        value = js.parse(form)
    except js.JsonError:
        return form
    return value if isinstance(value, int | float) or param.choices else form


def _from_form(param: Param, form: Json, stored: Json) -> Json:
    if form == _to_form(param, stored):
        return stored
    value: Json
    if param.kind is Kind.RECORD:
        value = record_from_form(param.fields, form, js.spread(stored))
    elif param.item is None:
        return _scalar_from_form(param, form)
    elif param.kind is Kind.TABLE:
        value = _table_from_form(param.item, _with_originals(form, stored))
    else:
        items = [_from_form(param.item, *pair) for pair in _with_originals(form, stored)]
        value = [item for item in items if item is not UNSET]
        if value and len(items) == param.length:
            # Each place has its own meaning, so a cleared one takes its default.
            pairs = zip(items, param.default, strict=True)
            value = [default if item is UNSET else item for item, default in pairs]
    return value if value or value == stored else UNSET


def stored_object(text: str | None) -> JsonObject:
    """The column's keys. Raises JsonError if a form cannot stand for its text."""
    value = js.parse(text) if text and text.strip() else {}
    if not isinstance(value, dict):
        raise js.JsonError("it is not a JSON object")
    return value


def apply_form(params: Iterable[Param], text: str, form_json: str) -> str:
    """The text, with the keys that the form has changed."""
    try:
        stored = stored_object(text)
        changed = json_edit.differences(
            stored, record_from_form(params, js.parse(form_json), stored)
        )
    except js.JsonError:
        return text
    return json_edit.patch(text, changed) if changed else text
