"""Django system checks of what the models declare."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.core import checks
from django.db.models import CASCADE

from reldens_admin.workspace.fields import Reference
from reldens_admin.workspace.models import Content, Table
from reldens_admin.workspace.tables import references

#: The number of the check, what is wrong, and a hint.
Mistake = tuple[int, str, str]


def _unknown_columns(model: type[Table]) -> Iterator[Mistake]:
    names = ("natural_key", "matched_by", "runtime_columns", "ignored_columns")
    declared = {name: getattr(model, name, ()) for name in names}
    declared["unique_keys"] = [column for key in model.unique_keys for column in key]
    declared["held_in"] = [
        column
        for each in getattr(model, "held_in", ())
        for column in (each.by, *(each.given.values.values() if each.given else ()))
    ]
    declared["mentions"] = [link.column for link in model.mentions]
    hint = f"Its columns are {', '.join(model.columns())}."
    for name, columns in declared.items():
        for column in columns:
            if column not in model.columns():
                yield 1, f"{name} names {column!r}, which is not a column.", hint
    fields = [field.name for field in model.columns().values()]
    for name in model.list_columns:
        if name.partition("__")[0] not in fields:
            hint = f"Its fields are {', '.join(fields)}."
            yield 2, f"list_columns names {name!r}, which is not a field.", hint


def _parent(model: Any) -> Reference[Any, Any] | None:
    return next((field for field in references(model) if field.name == model.parent_field), None)


def _wrong_parent(model: type[Content]) -> Iterator[Mistake]:
    parent: Any = _parent(model)
    if not (
        parent and issubclass(parent.related_model, Content) and parent.target_field.primary_key
    ):
        hint = "Name a Reference to the id of another content table."
        yield 3, f"parent_field is {model.parent_field!r}, which cannot be a parent.", hint
        return
    if parent.remote_field.on_delete is not CASCADE:
        yield (
            4,
            f"The parent {parent.name!r} does not cascade.",
            "A row is deleted with its parent.",
        )
    above = [model]
    while parent and parent.related_model not in above:
        above.append(parent.related_model)
        parent = issubclass(above[-1], Content) and _parent(above[-1])
    if parent:
        yield 5, "Its parents lead round in a circle.", "Make one of them a plain Reference."


def _wrong_links(model: type[Table]) -> Iterator[Mistake]:
    for field in model.columns().values():
        if field.is_relation and not (isinstance(field, Reference) and field.null):
            hint = "A pull accepts rows whose target is missing."
            yield 6, f"{field.name!r} must be a Reference with null=True.", hint
    for field in references(model):
        key = (str(field.target_field.column),)
        if not (
            field.target_field.primary_key or key in getattr(field.related_model, "unique_keys", ())
        ):
            hint = "Add that column to the target's unique_keys."
            yield 8, f"{field.name!r} refers by {key[0]!r}, which is not unique.", hint
    for link in model.mentions:
        try:
            is_known = link.bound_to(model).target_column in link.bound_to(model).target.columns()
        except (LookupError, ValueError, AttributeError):
            is_known = False
        if not is_known:
            hint = "Give the label of a table's model, and one of its columns."
            yield 7, f"The mention in {link.column!r} leads to no table and column.", hint


def check_model(model: type[Table]) -> list[checks.Error]:
    mistakes = [*_unknown_columns(model), *_wrong_links(model)]
    if issubclass(model, Content) and model.parent_field:
        mistakes += _wrong_parent(model)
    return [
        checks.Error(message, hint=hint, obj=model, id=f"workspace.E{number:03}")
        for number, message, hint in mistakes
    ]


@checks.register(checks.Tags.models)
def check_declarations(**kwargs: Any) -> list[checks.Error]:
    tables = (model for model in apps.get_models() if issubclass(model, Table))
    return [error for model in tables for error in check_model(model)]
