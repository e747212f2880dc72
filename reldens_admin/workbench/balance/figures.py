"""Numbers of a fight as a page shows them."""

from bisect import bisect_left
from dataclasses import dataclass

from reldens_admin.engine.combat.enemies import Loot
from reldens_admin.engine.combat.numbers import plain
from reldens_admin.engine.combat.roster import Strike

#: The most hits, or kills, in each band of colour. One more band holds the rest.
HIT_BANDS = (1, 3, 6, 12, 25)
KILL_BANDS = (2, 5, 15, 50, 150)


def amount(value: float) -> str:
    number = plain(round(value, 2))
    return "no number" if number is None else f"{number:,}"


def band(count: int | None, bands: tuple[int, ...]) -> str:
    return "never" if count is None else str(bisect_left(bands, count))


def legend(bands: tuple[int, ...]) -> list[tuple[str, str]]:
    """Each band with the counts that it holds."""
    ranges = zip((0, *bands), bands, strict=False)
    labels = [f"{low + 1}–{high}" if low + 1 < high else str(high) for low, high in ranges]
    return [(str(n), label) for n, label in enumerate([*labels, f"over {bands[-1]}"])]


def loot_text(loot: Loot) -> str:
    gains = [(loot.experience, "XP"), *((quantity, key) for key, quantity in loot.items.items())]
    return ", ".join(f"{amount(quantity)} {name}" for quantity, name in gains if quantity)


@dataclass(frozen=True)
class Blow:
    """One side's hit on the other, if it has any."""

    strike: Strike | None

    @property
    def hits(self) -> int | None:
        return self.strike.hit.hits_to_kill if self.strike else None

    @property
    def hits_text(self) -> str:
        return f"{self.hits:,}" if self.hits else "never"

    @property
    def band(self) -> str:
        return band(self.hits, HIT_BANDS)

    @property
    def damage(self) -> str:
        if self.strike is None:
            return "no attack"
        hit = self.strike.hit
        if hit.damage < 0:
            return f"heals {amount(-hit.damage)}"
        return hit.miss or f"{amount(hit.damage)} dmg"

    @property
    def critical(self) -> str:
        if self.strike is None or self.strike.hit.miss or not self.strike.skill.deals_damage:
            return ""
        chance = min(self.strike.skill.criticalChance or 0, 100)
        return f"{amount(self.strike.hit.critical)} dmg, {chance}% of hits" if chance > 0 else ""

    @property
    def skill(self) -> str:
        return self.strike.skill.key if self.strike else ""
