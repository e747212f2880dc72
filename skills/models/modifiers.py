"""The columns that effects, level gains and their conditions have in common."""

from typing import Any

from django.db import models

from reldens_admin.workspace.fields import Reference, Varchar
from reldens_admin.workspace.models import Content
from skills.fields import PathField
from skills.mentions import StatPath
from skills.models.lookups import Operation

_COMPARISONS = {"eq": "=", "ne": "≠", "lt": "<", "gt": ">", "le": "≤", "ge": "≥"}


class Modifier(Content):
    """A change to one stat."""

    order_matters = True
    mentions = tuple(map(StatPath, ("property_key", "minProperty", "maxProperty")))
    list_columns = ("key", "property_key", "operation", "value")
    ignored_columns = ("minValue", "maxValue")

    key = Varchar()
    property_key = PathField("stat")
    operation = Reference(
        Operation,
        models.PROTECT,
        null=True,
        to_field="key",
        db_column="operation",
        related_name="+",
    )
    value = Varchar()
    minValue: Varchar[Any, Any] = Varchar("at least", blank=True)
    maxValue: Varchar[Any, Any] = Varchar("at most", blank=True)
    minProperty = PathField("not below", null=True, blank=True)
    maxProperty = PathField("not above", null=True, blank=True)

    class Meta:
        abstract = True


class Condition(Content):
    """A comparison of one stat with a number."""

    mentions = (StatPath("property_key"),)
    list_columns = ("key", "property_key", "conditional", "value")

    key = Varchar()
    property_key = PathField("stat")
    conditional = Varchar("comparison", max_length=2, choices=_COMPARISONS)
    value = Varchar()

    class Meta:
        abstract = True
