"""What using a skill takes from its user."""

from collections import defaultdict
from collections.abc import Iterable

from reldens_admin.engine.combat.numbers import plain, to_number
from reldens_admin.engine.content.modifiers import BoundedModifier, Operation
from reldens_admin.engine.stat_paths import stat_key

_SIGNS: dict[int | None, int] = {Operation.SUBTRACT: 1, Operation.ADD: -1}


def costs(effects: Iterable[BoundedModifier]) -> dict[str, float]:
    """By path, the fixed amounts that can take a stat below 0."""
    sums: dict[str, float] = defaultdict(float)
    for effect in effects:
        sign = _SIGNS.get(effect.operation)
        if sign and stat_key(effect.property_key) and not effect.minProperty:
            sums[effect.property_key] += sign * to_number(effect.value)
    return {path: cost for path, total in sums.items() if total > 0 and (cost := plain(total))}
