"""A trader's goods as a maker thinks of them: one line for each item, with its two prices.

The game keeps a line in three tables: the stock, the prices, and what the trader pays.
"""

from collections import Counter, defaultdict
from collections.abc import Container
from functools import cached_property
from typing import Any

from django import forms

from items.models import Item
from objects.models import GameObject, Price, SaleReward, StockItem
from reldens_admin.panel.widgets import select_options

ENDLESS = -1
MAX_AMOUNT = 10**9
MAX_WARES = 1000


def item_field(label: str, **options: Any) -> "forms.ModelChoiceField[Item]":
    """Typed, with suggestions: a drop-down of every item in every line would be slow to draw."""
    attrs = {"list": "item-keys", "data-table": Item.table, "data-by": "key"}
    return forms.ModelChoiceField(
        Item.objects.all(),
        to_field_name="key",
        label=label,
        widget=forms.TextInput(attrs),
        error_messages={"invalid_choice": "No item has this key."},
        **options,
    )


def _price_field(label: str, placeholder: str) -> forms.IntegerField:
    widget = forms.NumberInput({"placeholder": placeholder})
    return forms.IntegerField(
        label=label, min_value=0, max_value=MAX_AMOUNT, required=False, widget=widget
    )


class WareForm(forms.Form):
    item = item_field("Item")
    price = _price_field("Sells for", "Not sold")
    refund = _price_field("Buys for", "Not bought")

    def clean(self) -> None:
        data = self.cleaned_data
        price, refund = data.get("price"), data.get("refund")
        if price is None and refund is None and not self.errors:
            self.add_error("price", "Say what it sells for, what it is bought for, or both.")
        if (
            price is not None
            and (refund or 0) > price
            and {"price", "refund"} & {*self.changed_data}
        ):
            self.add_error("refund", "Above the price, players could make endless money.")


class TradedWareForm(WareForm):
    """A line on the page of a trader that exists. Only what this person touched is written."""

    currency = item_field("Paid in")
    stock = forms.IntegerField(
        label="In stock",
        min_value=0,
        max_value=MAX_AMOUNT,
        required=False,
        widget=forms.NumberInput({"placeholder": "Endless"}),
    )
    field_order = ["item", "price", "refund", "currency", "stock"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.empty_permitted = True  # An untouched line is never judged.
        for name in self.field_order:
            self.fields[name].show_hidden_initial = True
        if self.initial.get("item") or self.data.get(self.add_initial_prefix("item")):
            self.fields["item"].widget.attrs["readonly"] = True


class Wares(forms.BaseFormSet[Any]):
    def clean(self) -> None:
        kept = (form for form in self.forms if not form.cleaned_data.get("DELETE"))
        for key, count in Counter(form["item"].data for form in kept).items():
            if key and count > 1:
                raise forms.ValidationError(f"{key} has {count} lines. Keep one.")

    @cached_property
    def suggestions(self) -> str:
        return select_options(Item.objects.values_list("key", "label"), None)


def wares_formset(form: type[WareForm], **options: Any) -> Any:
    return forms.formset_factory(form, Wares, max_num=MAX_WARES, validate_max=True, **options)


def lines_of(trader: GameObject) -> list[dict[str, Any]]:
    """The initial values of its forms. `more` names what a line cannot show."""
    lines: dict[str | None, dict[str, Any]] = defaultdict(lambda: {"more": []})
    for row in trader.stock.exclude(item__key=None).select_related("item").order_by("pk"):
        stock = None if row.qty < 0 else row.qty
        lines[row.item.key] |= {"price": 0, "stock": stock}  # type: ignore[union-attr]
    for price in Price.objects.filter(object=trader, item__in=list(lines)).order_by("pk"):
        line = lines[price.item_id]
        if "currency" in line:
            line["more"].append(
                f"It also costs {price.required_quantity} × {price.required_item_id}."
            )
        else:
            line |= {"price": price.required_quantity, "currency": price.required_item_id}
    for pay in SaleReward.objects.filter(object=trader).exclude(item__label=None).order_by("pk"):
        line = lines[pay.item_id]
        if (
            line.setdefault("currency", pay.reward_item_id) == pay.reward_item_id
            and "refund" not in line
        ):
            line["refund"] = pay.reward_quantity
        else:
            line["more"].append(
                f"The trader also pays {pay.reward_quantity} × {pay.reward_item_id}."
            )
    return [line | {"item": key} for key, line in lines.items()]


def remove_ware(trader: GameObject, item: Item) -> None:
    _stop_selling(trader, item)
    SaleReward.objects.filter(object=trader, item=item).delete()


def _stop_selling(trader: GameObject, item: Item) -> None:
    StockItem.objects.filter(owner=trader, item=item).delete()
    Price.objects.filter(object=trader, item=item).delete()


def _write(row: Any, line: dict[str, Any], touched: Container[str], **columns: str) -> None:
    """A new row takes all of these values of the line, and an old one those that were touched."""
    for column, name in columns.items():
        if row.pk is None or name in touched:
            setattr(row, column, line[name])
    row.save()


def save_ware(trader: GameObject, line: dict[str, Any], touched: Container[str]) -> None:
    """Store a line's cleaned values. Needs an open action."""
    item, whose = line["item"], {"object": trader, "item": line["item"]}
    line = line | {"stock": ENDLESS if line.get("stock") is None else line["stock"]}
    stock = StockItem.objects.filter(owner=trader, item=item).order_by("pk").last()
    price = Price.objects.filter(**whose).order_by("pk").first()
    pays = SaleReward.objects.filter(**whose).order_by("pk")
    pay = (pays.filter(reward_item=price.required_item) if price else pays).first()

    if line["price"] is None and "price" in touched:
        _stop_selling(trader, item)
    elif line["price"] is not None and (stock or "price" in touched):
        stock = stock or StockItem(owner=trader, item=item, remaining_uses=ENDLESS, is_active=0)
        _write(stock, line, touched, qty="stock")
        price = price or Price(**whose, auto_remove_requirement=1)
        _write(price, line, touched, required_quantity="price", required_item="currency")

    if line["refund"] is None and "refund" in touched and pay:
        pay.delete()
    elif line["refund"] is not None and (pay or "refund" in touched):
        pay = pay or SaleReward(**whose, reward_item_is_required=0)
        _write(pay, line, touched, reward_quantity="refund", reward_item="currency")
