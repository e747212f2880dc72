"""Named places in a lower layer's pages, which upper layers fill.

A template offers one with `{% slot "name" %}`, or `{% slot "name" table %}` on a table's pages.
An app fills them in its `admin` module.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from django.http import HttpRequest, HttpResponse

from reldens_admin.workspace.models import Table

ListAction = TypeVar("ListAction", bound=Callable[..., Any])
Preview = Callable[[HttpRequest, Table], HttpResponse]


class Filling(NamedTuple):
    template: str
    #: None for every table's pages.
    table: str | None
    order: int
    context: dict[str, Any]


_fillings: dict[str, list[Filling]] = defaultdict(list)
_list_actions: dict[type[Table], list[Callable[..., Any]]] = defaultdict(list)
#: What a form's dry run can answer with in place of the verdict, by the name that asks for it.
previews: dict[str, Preview] = {}
#: By table: finds an address that, with `ID/`, its list leads to in place of a row's own page.
better_pages: dict[str, Callable[[], str | None]] = {}


def fill(
    slot: str, template: str, model: type[Table] | None = None, *, order: int = 0, **context: Any
) -> None:
    """Render the template in this slot, with the page's context and this much more."""
    _fillings[slot].append(Filling(template, model.table if model else None, order, context))
    _fillings[slot].sort(key=lambda filling: filling.order)


def add_tab(model: type[Table], label: str, url_name: str, *, order: int) -> None:
    """A tab on a row's pages. Its address takes the row's id."""
    fill("row-tabs", "panel/tab.html", model, order=order, label=label, url_name=url_name)


def fillings(slot: str, table: str | None) -> list[Filling]:
    return [filling for filling in _fillings.get(slot, ()) if filling.table in (None, table)]


def list_action(model: type[Table]) -> Callable[[ListAction], ListAction]:
    """Offer an admin action on this table's list."""

    def add(action: ListAction) -> ListAction:
        _list_actions[model].append(action)
        return action

    return add


def list_actions(model: type[Table]) -> list[Callable[..., Any]]:
    return _list_actions.get(model, [])
