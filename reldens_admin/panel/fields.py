from functools import cache
from typing import Any, cast

from django import forms
from django.contrib.admin.options import BaseModelAdmin
from django.db import models
from django.http import HttpRequest

from reldens_admin.panel.forms import RowForm
from reldens_admin.panel.pages import game_for
from reldens_admin.panel.params.field import ParamsWidget
from reldens_admin.panel.widgets import KeepingAutocomplete, KeepingSelect
from reldens_admin.workspace.fields import JsonText


class GameFieldsMixin(BaseModelAdmin[Any]):
    """Form fields that give back exactly what they were given."""

    form = RowForm
    admin_site: Any

    def formfield_for_dbfield(
        self, db_field: "models.Field[Any, Any]", request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        if isinstance(db_field, models.ForeignKey):
            return self._reference_field(db_field)
        if db_field.choices:
            kwargs["widget"] = KeepingSelect
        elif isinstance(db_field, models.CharField | models.TextField):
            kwargs |= {"strip": False, "empty_value": None if db_field.null else ""}
        if isinstance(db_field, JsonText) and db_field.vocabulary:
            kwargs["widget"] = ParamsWidget(db_field)
            kwargs["widget"].version = game_for(request).version
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def _reference_field(self, db_field: "models.ForeignKey[Any, Any]") -> forms.Field | None:
        if db_field.name in self.autocomplete_fields:
            return db_field.formfield(widget=KeepingAutocomplete(db_field, self.admin_site))
        field: Any = db_field.formfield(widget=KeepingSelect)
        # One query for all the rows of an inline, and none unless the page is drawn.
        choices = field.choices
        field.choices = cache(lambda: list(iter(choices)))
        return cast(forms.Field, field)
