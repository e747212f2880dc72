"""Random edits across all content tables, of the kinds that the game's database would accept."""

from contextlib import suppress

from django.db import models

from reldens_admin.workspace.dangling import dangling_after
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.fields import DateTime, Flag, Reference
from reldens_admin.workspace.graph import all_links
from reldens_admin.workspace.models import Edit
from reldens_admin.workspace.ownership import family
from reldens_admin.workspace.tables import content_tables
from rooms.models import Room
from skills.models import Operation
from tests.sync.helpers import AWKWARD, editing

_TEXTS = ["a", "A", "a ", "á", "😀", "😁", "b", "", AWKWARD, '{"k": [1, "\\n"]}']
#: The sample game starts here, and has audio here.
_TOWN = ("rooms", 4)


class _NothingToPointAt(Exception):
    pass


def _fields(model):
    return [f for f in model.columns().values() if f.editable and not f.primary_key]


def _pick(rng, model):
    found = list(model._base_manager.order_by("pk"))
    return rng.choice(found) if found else None


def _value(rng, field):
    if field.null and field.blank and rng.random() < 0.2:
        return None
    if isinstance(field, Reference):
        target = _pick(rng, field.related_model)
        if target is None:
            raise _NothingToPointAt
        return getattr(target, field.target_field.attname)
    if isinstance(field, models.IntegerField):
        return rng.randrange(3 if isinstance(field, Flag) else 100)
    if isinstance(field, DateTime):
        return f"203{rng.randrange(10)}-01-02 03:04:05"
    if field.choices and field.max_length == 2:  # An ENUM in the game.
        return rng.choice(field.choices)[0]
    return rng.choice(_TEXTS)[: field.max_length]


def _add(rng, model):
    model(**{field.attname: _value(rng, field) for field in _fields(model)}).save()


def _change(rng, model):
    if row := _pick(rng, model):
        for field in rng.choices(_fields(model), k=2):
            setattr(row, field.attname, _value(rng, field))
        row.save()


def _may_go(row):
    """The sample game starts in its town, and has rows in other tables that use its items."""
    if type(row) in family(Room) or row.matched_by:
        return (row.table, row.pk) != _TOWN
    return Edit.objects.filter(table=row.table, row_id=row.pk, before__isnull=True).exists()


def _delete(rng, model):
    if (row := _pick(rng, model)) and _may_go(row):
        row.delete()


def _swap(rng, model):
    first, second = _pick(rng, model), _pick(rng, model)
    if first and model.unique_keys:
        for column in rng.choice(model.unique_keys):
            name = model.columns()[column].attname
            one, other = getattr(first, name), getattr(second, name)
            setattr(first, name, other)
            setattr(second, name, one)
        first.save()
        second.save()


def _recreate(rng, model):
    if (row := _pick(rng, model)) and _may_go(row):
        row.delete()
        row, field = model.from_row(row.to_row()), _fields(model)[-2:][0]
        setattr(row, field.attname, _value(rng, field))
        row.save()


def random_edits(rng, count):
    # Tables that the panel does not hold name the operations by key.
    tables = [model for model in content_tables().values() if model is not Operation]
    tables += [content_tables()[name] for name in ("rooms", "objects", "objects", "config")]
    for _ in range(count):
        edit = rng.choice([_add, _add, _change, _change, _delete, _swap, _recreate])
        with suppress(UserError, _NothingToPointAt, models.ProtectedError), editing() as draft:
            edit(rng, rng.choice(tables))
            if any(dangling_after(draft.changes, (k for k in all_links() if k.is_foreign_key))):
                raise _NothingToPointAt
