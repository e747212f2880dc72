"""What modifiers do to a player's or an enemy's stats."""

from collections.abc import Callable, Iterable, Mapping

from reldens_admin.engine.combat.numbers import divide, round_half_up, to_number
from reldens_admin.engine.content.modifiers import Modifier, Operation
from reldens_admin.engine.stat_paths import paths_of

#: Values by path, such as `stats/hp` and `statsBase/hp`.
Stats = Mapping[str, float]
_Arithmetic = Callable[[int | None, float, float], float]
_OPPOSITES: Mapping[int | None, int] = {
    Operation.ADD: Operation.SUBTRACT,
    Operation.SUBTRACT: Operation.ADD,
    Operation.MULTIPLY: Operation.DIVIDE,
    Operation.DIVIDE: Operation.MULTIPLY,
}


def full_stats(values: Mapping[str, float]) -> Stats:
    """The stats of somebody who has these values, by key, and has lost none of them."""
    return {path: float(value) for key, value in values.items() for path in paths_of(key)}


def _operate(operation: int | None, old: float, value: float) -> float:
    match operation:
        case Operation.ADD:
            return old + value
        case Operation.SUBTRACT:
            return old - value
        case Operation.DIVIDE:
            return divide(old, value)
        case Operation.MULTIPLY:
            return old * value
        case Operation.ADD_PERCENT:
            return old + round_half_up(old * value / 100)
        case Operation.SUBTRACT_PERCENT:
            return old - round_half_up(old * value / 100)
        case Operation.SET | Operation.SET_NUMBER:
            return value
    return old


def _revert(operation: int | None, old: float, value: float) -> float:
    match operation:
        case Operation.ADD_PERCENT:
            return round_half_up(divide(old, 1 + value / 100))
        case Operation.SUBTRACT_PERCENT:
            return round_half_up(divide(old, 1 - value / 100))
        case Operation.SET | Operation.SET_NUMBER:
            return 0  # The engine does not remember what the value was.
    return _operate(_OPPOSITES.get(operation), old, value)


def _result(modifier: Modifier, stats: Stats, operate: _Arithmetic) -> float:
    new = operate(modifier.operation, stats[modifier.property_key], to_number(modifier.value))
    # A limit of 0 is no limit.
    if (least := stats.get(modifier.floor_path or "")) and new < least:
        new = least
    if (most := stats.get(modifier.maxProperty or "")) and new > most:
        new = most
    return new


def modified(stats: Stats, modifiers: Iterable[Modifier], operate: _Arithmetic = _operate) -> Stats:
    """The stats after these modifiers, in order. One that names no stat is left out."""
    result = dict(stats)
    for modifier in modifiers:
        if modifier.property_key in result and modifier.operation != Operation.METHOD:
            result[modifier.property_key] = _result(modifier, result, operate)
    return result


def reverted(stats: Stats, modifiers: Iterable[Modifier]) -> Stats:
    """The stats once an item is taken off. The engine reverts its modifiers in their own order."""
    return modified(stats, modifiers, _revert)
