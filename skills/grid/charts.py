"""Line charts of a class's curve and of its stats, as points for an SVG."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reldens_admin.engine.combat.levels import progression, starting_stats
from reldens_admin.engine.content import modifiers
from reldens_admin.engine.content.classes import LevelSet
from reldens_admin.engine.stat_paths import CURRENT, MAXIMUM
from skills.grid.sheet import as_record
from skills.models import Stat

#: Of the plot. The template's `viewBox` adds room for the labels.
_WIDTH, _HEIGHT = 240, 100


class Series(NamedTuple):
    label: str
    points: str
    first: str
    last: str


@dataclass(frozen=True)
class Chart:
    title: str
    series: list[Series]
    #: The ends of the axes.
    levels: tuple[int, int]
    values: tuple[str, str]


def number_text(value: float) -> str:
    if not math.isfinite(value):
        return "no number" if math.isnan(value) else "∞"
    return f"{value:,.0f}" if abs(value) < 1e12 else f"{value:.2e}"


def _chart(title: str, levels: Sequence[int], lines: Sequence[tuple[str, list[float]]]) -> Chart:
    finite = [0, *(value for _, values in lines for value in values if math.isfinite(value))]
    low, high = min(finite), max(finite)
    across = [(level - levels[0]) / (levels[-1] - levels[0]) * _WIDTH for level in levels]

    def points(values: list[float]) -> str:
        return " ".join(
            f"{x:.1f},{(high - value) / (high - low or 1) * _HEIGHT:.1f}"
            for x, value in zip(across, values, strict=True)
            if math.isfinite(value)
        )

    series = [Series(n, points(v), number_text(v[0]), number_text(v[-1])) for n, v in lines]
    return Chart(title, series, (levels[0], levels[-1]), (number_text(low), number_text(high)))


def charts(level_set: LevelSet, stats: Mapping[str, Stat]) -> list[Chart]:
    """None until there are two levels. The second has the stats that change."""
    start = starting_stats(as_record(modifiers.Stat, stat.to_row()) for stat in stats.values())
    climb = list(progression(level_set, start))
    if len(climb) < 2:
        return []
    levels, lines = [step.level for step, _ in climb], []
    for key, stat in stats.items():
        now, most = ([at[f"{of}/{key}"] for _, at in climb] for of in (CURRENT, MAXIMUM))
        if len(set(now)) > 1:
            lines.append((str(stat), now))
        if len(set(most)) > 1 and most != now:
            lines.append((f"Maximum {stat}", most))
    curve = _chart("Experience", levels, [("Needed in all", [s.experience for s, _ in climb])])
    return [curve, _chart("Stats", levels, lines)] if lines else [curve]
