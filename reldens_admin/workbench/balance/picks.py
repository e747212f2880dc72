"""Who fights, and in what: the choices that a balance view offers, and those that were made."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from django.http import QueryDict

from items import models as items
from reldens_admin.engine.combat.roster import Foe, Roster
from reldens_admin.engine.content.classes import ClassName, PlayerClass
from reldens_admin.engine.content.enemies import Enemy, MayFight
from reldens_admin.engine.content.items import EQUIPMENT, Item
from reldens_admin.engine.content.relations import load
from reldens_admin.engine.game import Game
from reldens_admin.workspace.source import StoredRows

T = TypeVar("T")
ALL = "all"
#: With more classes than this, a view opens on the first one.
FEW_CLASSES = 6
MAX_WORN = 50


class Slot(NamedTuple):
    label: str
    items: list[tuple[int, str]]
    chosen: str


def spread(values: Sequence[T], most: int) -> list[T]:
    """At most this many, at even steps from the first to the last."""
    if len(values) <= most:
        return list(values)
    return [values[round(step * (len(values) - 1) / (most - 1))] for step in range(most)]


def whole_number(text: str | None) -> int | None:
    return int(text) if text and text.isascii() and text.isdecimal() and len(text) < 19 else None


class Picks:
    """A choice that names nothing, as an old link may, falls back to the default."""

    def __init__(self, game: Game, query: QueryDict) -> None:
        self.query, self.source = query, StoredRows()
        self.roster = Roster(game, self.source)

    def number(self, name: str) -> int | None:
        return whole_number(self.query.get(name))

    @cached_property
    def class_names(self) -> list[ClassName]:
        return [each for each in load(ClassName, self.source) if each.enabled]

    @cached_property
    def chosen_class(self) -> str:
        """A class's id, or ALL."""
        offered, wanted = [str(each.id) for each in self.class_names], self.query.get("class")
        if wanted and wanted in (ALL, *offered):
            return wanted
        return ALL if len(offered) <= FEW_CLASSES else offered[0]

    @property
    def class_options(self) -> list[tuple[object, str]]:
        return [(ALL, "All"), *((each.id, each.key) for each in self.class_names)]

    @cached_property
    def classes(self) -> list[PlayerClass]:
        ids = {each.id for each in self.class_names if self.chosen_class in (ALL, str(each.id))}
        return load(PlayerClass, self.source, id=ids)

    @cached_property
    def enemy_names(self) -> list[MayFight]:
        return [each for each in load(MayFight, self.source) if each.is_enemy]

    @property
    def enemy_options(self) -> list[tuple[int, str]]:
        return sorted(((each.id, str(each)) for each in self.enemy_names), key=lambda o: o[1])

    def foes(self, ids: Sequence[int | None]) -> list[Foe]:
        return self.roster.foes(load(Enemy, self.source, id=set(ids) - {None}))

    @cached_property
    def foe(self) -> Foe | None:
        """The chosen one, or else the first that players can meet."""
        if found := self.foes([self.number("enemy")]):
            return found[0]
        first = min(self.enemy_names, key=lambda each: each.is_switched_off, default=None)
        return self.foes([first.id])[0] if first else None

    @cached_property
    def worn(self) -> list[Item]:
        ids = set(map(whole_number, self.query.getlist("wear")[:MAX_WORN])) - {None}
        return load(Item, self.source, id=ids, type=EQUIPMENT)

    @cached_property
    def slots(self) -> list[Slot]:
        """The equipment that changes a stat, by the slot that it is worn in."""
        effects = items.ItemModifier.objects.values("item")
        found = items.Item.objects.filter(type__in=EQUIPMENT, pk__in=effects).order_by("key")
        by_slot = defaultdict(list)
        for pk, key, slot in found.values_list("pk", "key", "group"):
            by_slot[slot].append((pk, key))
        labels = {slot.pk: str(slot) for slot in items.ItemGroup.objects.all()}
        worn = {item.group_id: str(item.id) for item in self.worn}
        return [
            Slot(labels.get(slot, "No slot"), options, worn.get(slot, ""))
            for slot, options in by_slot.items()
        ]
