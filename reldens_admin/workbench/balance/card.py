"""The fights beside the form of an enemy, a skill, a class or an item."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from reldens_admin.engine.combat.damage import Miss
from reldens_admin.engine.combat.modifiers import modified
from reldens_admin.engine.combat.roster import Foe, Player, kills_to_next_level
from reldens_admin.engine.content.classes import PlayerClass
from reldens_admin.engine.content.enemies import Enemy
from reldens_admin.engine.content.items import USABLE, Item
from reldens_admin.engine.content.relations import load
from reldens_admin.engine.content.skills import Skill
from reldens_admin.workbench.balance.figures import Blow, loot_text
from reldens_admin.workbench.balance.picks import Picks, spread

#: Shared among the classes that are shown.
MAX_LINES = 120
_LEAST_LEVELS = 3
_NO_ENEMY = "The game has no enemy to try it on. Place one on a room's map."


class Line(NamedTuple):
    player: Player
    dealt: Blow
    taken: Blow
    kills: int | None
    #: The same two without the item, where it makes a difference.
    dealt_without: Blow | None = None
    taken_without: Blow | None = None
    #: The class does not have the skill at this level.
    is_locked: bool = False


@dataclass
class Card:
    foe: Foe | None = None
    #: By class.
    lines: list[list[Line]] = field(default_factory=list)
    #: What the numbers are, or why there are none.
    note: str = ""

    @property
    def loot(self) -> str:
        return loot_text(self.foe.loot) if self.foe else ""


def _line(picks: Picks, player: Player, foe: Foe) -> Line:
    dealt, taken = picks.roster.strongest(player, foe), picks.roster.strongest(foe, player)
    return Line(player, Blow(dealt), Blow(taken), kills_to_next_level(player, foe))


def _card(
    picks: Picks,
    classes: Sequence[PlayerClass],
    foe: Foe | None,
    note: str,
    line: Callable[[Picks, Player, Foe], Line] = _line,
) -> Card:
    if foe is None:
        return Card(note=_NO_ENEMY)
    most = max(_LEAST_LEVELS, MAX_LINES // max(len(classes), 1))
    players = (spread(picks.roster.players(each, picks.worn), most) for each in classes)
    lines = [[line(picks, player, foe) for player in some] for some in players if some]
    return Card(foe, lines, note) if lines else Card(note="Add a class with levels to see fights.")


def _of_enemy(picks: Picks, pk: int) -> Card | None:
    foes = picks.foes([pk])
    return _card(picks, picks.classes, foes[0], "Each uses its strongest skill.") if foes else None


def _of_class(picks: Picks, pk: int) -> Card | None:
    classes = load(PlayerClass, picks.source, id=[pk])
    return _card(picks, classes, picks.foe, "Each uses its strongest skill.")


def _of_skill(picks: Picks, pk: int) -> Card | None:
    if not (skill := next(iter(load(Skill, picks.source, id=[pk])), None)):
        return None
    roster, foe = picks.roster, picks.foe
    if foe and roster.strike(skill, foe, foe).hit.miss is Miss.HARMLESS:
        return Card(note="This skill does no damage.")

    def line(picks: Picks, player: Player, foe: Foe) -> Line:
        return Line(
            player,
            Blow(roster.strike(skill, player, foe)),
            Blow(roster.strike(skill, foe, player) if skill.deals_damage else None),
            kills_to_next_level(player, foe),
            is_locked=all(each.id != pk for each in player.skills),
        )

    note = "Both sides use this skill. Grey levels do not have it."
    return _card(picks, picks.classes, foe, note, line)


def _of_item(picks: Picks, pk: int) -> Card | None:
    if not (item := next(iter(load(Item, picks.source, id=[pk])), None)):
        return None
    if not (item.modifiers and (item.is_equipment or item.type in USABLE)):
        return Card(note="Only an item that is worn or used, and has an effect, changes a fight.")
    if item.is_equipment:  # It takes the place of whatever is in its slot.
        picks.worn = [each for each in picks.worn if each.slot != item.slot]

    def line(picks: Picks, player: Player, foe: Foe) -> Line:
        without = _line(picks, player, foe)
        found = _line(picks, replace(player, stats=modified(player.stats, item.modifiers)), foe)
        return found._replace(
            dealt_without=without.dealt if without.dealt != found.dealt else None,
            taken_without=without.taken if without.taken != found.taken else None,
        )

    how = "Wearing it" if item.is_equipment else "After using it at full health"
    return _card(picks, picks.classes, picks.foe, f"{how}. Struck out: without it.", line)


#: By table. Each gives None for a row that has no part in fights.
CARDS: dict[str, Callable[[Picks, int], Card | None]] = {
    Enemy.table: _of_enemy,
    PlayerClass.table: _of_class,
    Skill.table: _of_skill,
    Item.table: _of_item,
}
