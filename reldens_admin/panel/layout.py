"""A table's list and form, as they follow from what its model declares."""

from typing import Any

from django.db import models

from reldens_admin.workspace.fields import JsonText
from reldens_admin.workspace.models import Content, Table
from reldens_admin.workspace.ownership import children_of, is_part, parent_of
from reldens_admin.workspace.tables import batched, references


def _fields(model: type[Table]) -> "dict[str, models.Field[Any, Any]]":
    return {field.name: field for field in model.columns().values()}


def _parent(model: type[Table]) -> list[str]:
    parent = parent_of(model.table)
    return [parent.name] if parent else []


def list_columns(model: type[Table]) -> list[str]:
    """A child's list starts with its parent, unless the model places that."""
    declared = list(model.list_columns) or ["__str__"]
    return [name for name in _parent(model) if name not in declared] + declared


def related_columns(model: type[Table]) -> list[str]:
    """The references that the list shows."""
    relations = {field.name for field in references(model)}
    return [name for name in list_columns(model) if name.partition("__")[0] in relations]


def search_fields(model: type[Table]) -> list[str]:
    """The texts that its list shows, and the keys of the rows that the list names."""
    fields = _fields(model)
    own = [*list_columns(model), *getattr(model, "natural_key", ())]
    found = [name for name in own if isinstance(fields.get(name), models.CharField)]
    for field in references(model):
        target: Any = field.related_model
        if field.name in own:
            keys = (key for key in getattr(target, "natural_key", ()) if key in _fields(target))
            found += [
                f"{field.name}__{key}" for key in keys if not _fields(target)[key].is_relation
            ]
    return list(dict.fromkeys(found)) or ["=pk"]


def form_fields(model: type[Table], *, with_parent: bool = True) -> list[str]:
    """The parent, the list's columns, the other fields, and last the JSON."""
    fields = _fields(model)
    names = dict.fromkeys([*_parent(model), *model.list_columns, *fields])
    editable = [
        n for n in names if n in fields and fields[n].editable and not fields[n].primary_key
    ]
    wanted = [name for name in editable if with_parent or name not in _parent(model)]
    return sorted(wanted, key=lambda name: isinstance(fields[name], JsonText))


def ignored_fields(model: type[Table]) -> list[str]:
    return [model.columns()[column].name for column in getattr(model, "ignored_columns", ())]


def form_lines(model: type[Table]) -> list[Any]:
    ignored = ignored_fields(model)
    return _in_lines(model, [name for name in form_fields(model) if name not in ignored])


def ignored_fieldsets(model: type[Table]) -> list[Any]:
    """The folded end of a form, or nothing if the engine acts on every column."""
    options = {
        "fields": _in_lines(model, ignored_fields(model)),
        "classes": ["collapse", "last"],
        "description": "Reldens stores these and never acts on them. A plugin might.",
    }
    return [("Ignored by the game", options)] if options["fields"] else []


def _in_lines(model: type[Table], names: list[str]) -> list[Any]:
    """Short fields three to a line, and then each long text on a line of its own."""
    long = [name for name in names if isinstance(_fields(model)[name], models.TextField)]
    return [*map(tuple, batched([name for name in names if name not in long], 3)), *long]


def fits_drop_down(model: type[Table]) -> bool:
    return not issubclass(model, Content) or model.has_fixed_ids or model.is_short_list


def searched_references(model: type[Table]) -> list[str]:
    """Those that are picked by searching."""
    targets: dict[str, Any] = {field.name: field.related_model for field in references(model)}
    return [name for name, target in targets.items() if not fits_drop_down(target)]


def side_tables(model: type[Content]) -> list[type[Content]]:
    """The tables that its page picks from, and to which the menu does not lead."""
    sources = [model, *filter(is_part, children_of(model))]
    targets: list[Any] = [field.related_model for each in sources for field in references(each)]
    return [
        target
        for target in dict.fromkeys(targets)
        if issubclass(target, Content)
        and not (target.menu or target.has_fixed_ids or target.is_ignored or target.parent_field)
    ]
