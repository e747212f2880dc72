import pytest
from django import forms
from django.forms.renderers import TemplatesSetting
from pytest_django.asserts import assertHTMLEqual

from reldens_admin.panel.renderer import Renderer

ODD = "\"'><b>&"
CHOICES = [("", "None"), (1, ODD), (ODD, "Odd")]


@pytest.mark.parametrize("value", [None, 1, ODD])
@pytest.mark.parametrize(
    "widget",
    [
        forms.TextInput,
        forms.NumberInput,
        forms.HiddenInput,
        lambda attrs: forms.Select(attrs, CHOICES),
        lambda attrs: forms.Select(attrs, [("Group", CHOICES)]),
        lambda attrs: forms.SelectMultiple(attrs, CHOICES),
    ],
)
def test_a_widget_is_drawn_as_django_draws_it(widget, value):
    made = widget({"title": ODD, "required": True, "disabled": False, "min": 0})
    ours, djangos = (
        made.render("a", value, renderer=kind()) for kind in (Renderer, TemplatesSetting)
    )
    assertHTMLEqual(ours, djangos)
