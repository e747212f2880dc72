"""The form for the world options, of the whole game or of one room."""

import math
from collections.abc import Callable, Iterator
from typing import Any

from django import forms
from django.http import QueryDict

from config.collision_grid import CollisionGrid, grid_text, merge_grid
from reldens_admin.engine import js
from reldens_admin.engine.js import Json, JsonObject, show
from reldens_admin.engine.json_edit import UNSET
from reldens_admin.engine.vocabulary import WORLD_OPTIONS
from reldens_admin.engine.vocabulary.param import Kind, Param
from reldens_admin.engine.world import Option, Origin

_PARAMS = {param.key: param for param in WORLD_OPTIONS}
_YES_NO = {"true": "Yes", "false": "No"}


def _describe(param: Param, value: Json) -> str:
    if value is UNSET:
        return param.default_text
    return param.describe(value) if isinstance(value, bool) else show(value)


def _numbers(text: str, count: int, hint: str) -> list[int | float]:
    try:
        numbers = [js.number(part) for part in text.strip("[]").split(",")]
    except ValueError:
        numbers = []
    if len(numbers) != count or not all(map(math.isfinite, numbers)):
        raise forms.ValidationError(hint)
    return numbers


class PhysicsForm(forms.Form):
    """Writes only the options that were touched, and never over another's work.

    Every field is text, so that a value of the wrong type survives until somebody changes it.
    """

    def __init__(
        self,
        data: QueryDict | None,
        *,
        own: JsonObject,
        resolve: Callable[[JsonObject], dict[str, Option]],
        disabled: bool = False,
    ) -> None:
        """`own` is the options set at this level, and `resolve` gives what they amount to."""
        super().__init__(None if data is None else data.copy())
        self.own, self.effective = own, resolve(own)
        self.inherited = {
            key: resolve({k: v for k, v in own.items() if k != key})[key] for key in _PARAMS
        }
        for key, param in _PARAMS.items():
            self.fields[key] = forms.CharField(
                label=param.label,
                help_text=param.help,
                initial=self._text(param),
                widget=self._widget(param),
                required=False,
                disabled=disabled,
                # Sends back what this person saw.
                show_hidden_initial=True,
            )

    def _text(self, param: Param) -> str:
        if param.kind is Kind.TABLE:
            return grid_text(self.effective[param.key].value)
        return show(self.own[param.key]) if param.key in self.own else ""

    def _widget(self, param: Param) -> forms.Widget:
        inherited = self.inherited[param.key]
        if param.kind is Kind.TABLE:
            return CollisionGrid(inherited.value, can_reset=param.key in self.own)
        source = "Config" if inherited.origin is Origin.CONFIG else "Default"
        unset = f"{source}: {_describe(param, inherited.value)}"
        if param.kind is Kind.BOOL:
            choices = {"": unset, **_YES_NO}
            choices.setdefault(self._text(param), self._text(param))
            return forms.Select(choices=choices.items())
        return forms.TextInput({"placeholder": unset})

    def _value(self, param: Param, text: str) -> Json:
        if not text:
            return UNSET
        match param.kind:
            case Kind.TABLE:
                table = merge_grid(self.effective[param.key].value, text)
                return UNSET if table == self.inherited[param.key].value else table
            case Kind.LIST:
                return _numbers(text, 2, "Write two numbers, as in [0, 625].")
            case Kind.NUMBER:
                return _numbers(text, 1, "Write a plain number, with a dot for decimals.")[0]
        if text not in _YES_NO:
            raise forms.ValidationError("Choose yes or no.")
        return js.parse(text)

    def _check_not_overtaken(self, key: str) -> None:
        seen, stored = self[key].html_initial_name, self.fields[key].initial
        if self.data.get(seen, "") != stored:
            self.data[seen] = stored  # type: ignore[index]
            raise forms.ValidationError(
                "Somebody changed this while you were editing. Yours is still here: compare it "
                "with what is in effect, and save again."
            )

    def clean(self) -> dict[str, Any]:
        """Leaves only the touched options in `cleaned_data`, with UNSET for a cleared one."""
        values = {}
        for key in [key for key in self.changed_data if key in self.cleaned_data]:
            try:
                self._check_not_overtaken(key)
                value = self._value(_PARAMS[key], self.cleaned_data[key])
            except forms.ValidationError as error:
                self.add_error(key, error)
            else:
                if value is not UNSET or key in self.own:
                    values[key] = value
        return values

    def options(self) -> Iterator[dict[str, Any]]:
        for key, param in _PARAMS.items():
            option = self.effective[key]
            yield {
                "field": self[key],
                "is_grid": param.kind is Kind.TABLE,
                "is_own": key in self.own,
                "value": _describe(param, option.value),
                "origin": option.origin,
            }
