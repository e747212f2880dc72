"""Who sells, buys and drops an item, for its page."""

from collections import defaultdict
from typing import Any, NamedTuple

from django import template
from django.db.models import QuerySet

from items.models import Item
from objects.models import GameObject, Price, Reward, SaleReward, StockItem
from reldens_admin.panel.used_by import MAX_NAMES

register = template.Library()


class Sources(NamedTuple):
    heading: str
    #: The first few objects, each with its terms.
    first: list[tuple[GameObject, str]]
    more: int


def _first(rows: QuerySet[Any], owner: str) -> tuple[list[Any], int]:
    rows = rows.exclude(**{f"{owner}__client_key": None})
    first = list(rows.select_related(owner).order_by("pk")[:MAX_NAMES])
    return first, rows.count() - MAX_NAMES if len(first) == MAX_NAMES else 0


def _sellers(item: Item) -> Sources:
    stock, more = _first(StockItem.objects.filter(item=item), "owner")
    costs = defaultdict(list)
    for price in Price.objects.filter(item=item, object__in=[row.owner_id for row in stock]):
        costs[price.object_id].append(f"{price.required_quantity:,} × {price.required_item_id}")
    terms = [(row.owner, f"for {' and '.join(costs[row.owner_id]) or 'nothing'}") for row in stock]
    return Sources("Sold by", terms, more)


def _buyers(item: Item) -> Sources:
    pays, more = _first(SaleReward.objects.filter(item=item), "object")
    terms = [(row.object, f"for {row.reward_quantity:,} × {row.reward_item_id}") for row in pays]
    return Sources("Bought by", terms, more)


def _droppers(item: Item) -> Sources:
    rewards, more = _first(Reward.objects.filter(item=item), "object")
    terms = [(row.object, f"× {row.drop_quantity:,}, at {row.drop_rate}%") for row in rewards]
    return Sources("Dropped by", terms, more)


@register.simple_tag
def item_sources(item: Item) -> list[Sources]:
    return [found for found in (_sellers(item), _buyers(item), _droppers(item)) if found.first]
