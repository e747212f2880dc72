"""The demo game's two classes, and what its players have."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from players.models import Player
from reldens_admin.demo import effects, pixels, skills, sprites
from reldens_admin.demo.pixels import BLUE, GOLD, PLUM, RED, STONE, Picture
from reldens_admin.demo.rows import Rows
from reldens_admin.engine.content.modifiers import Operation
from reldens_admin.engine.files import SPRITES
from reldens_admin.engine.stat_paths import CURRENT, MAXIMUM
from reldens_admin.workspace.models import Holding
from skills import models
from skills.models import ClassPath, Skill, Stat

_TOP_LEVEL = 12


class _Plan(NamedTuple):
    label: str
    frames: list[Picture]
    #: At every level.
    gains: Mapping[str, int]
    #: These two are by level.
    titles: Mapping[int, str]
    unlocks: Mapping[int, str]


def _plans() -> list[_Plan]:
    return [
        _Plan(
            "Deckhand",
            sprites.person(BLUE, RED, sprites.FAIR, "cap"),
            {"hp": 14, "atk": 6, "def": 8},
            {5: "Boatswain", 10: "First mate"},
            {1: "oar_swing", 4: "harpoon"},
        ),
        _Plan(
            "Lampwright",
            sprites.person(PLUM, STONE, sprites.DARK, "pointed"),
            {"hp": 7, "atk": 9, "def": 3, "mp": 12},
            {6: "Beacon tender", 12: "Keeper of the light"},
            {1: "oar_swing", 2: "ember", 5: "mend"},
        ),
    ]


def _add_class(rows: Rows, plan: _Plan, known: Mapping[str, Skill]) -> None:
    key = plan.label.lower()
    level_set = rows.add(models.LevelSet, key=key, autoFillRanges=1)
    path = rows.add(ClassPath, key=key, label=plan.label, levels_set=level_set)
    rows.files[f"{SPRITES}{key}.png"] = pixels.png(pixels.zoomed(pixels.sheet(plan.frames, 3)))
    for number in range(1, _TOP_LEVEL + 1):
        values = {"label": str(number), "required_experience": 15 * number * (number - 1)}
        level = rows.add(models.Level, level_set=level_set, key=number, **values)
        for stat, amount in plan.gains.items() if number > 1 else ():
            gain = {"key": stat, "operation_id": Operation.ADD.value, "value": str(amount)}
            for group in (MAXIMUM, CURRENT):
                rows.add(models.LevelModifier, level=level, property_key=f"{group}/{stat}", **gain)
        if title := plan.titles.get(number):
            rows.add(models.ClassTitle, class_path=path, level=level, label=title)
        if skill := plan.unlocks.get(number):
            rows.add(models.ClassSkill, class_path=path, level=level, skill=known[skill])


def add_classes(rows: Rows) -> None:
    """Call it after the players have been added. Each gets every stat, and one of the classes."""
    known, plans = skills.add_skills(rows), _plans()
    for plan in plans:
        _add_class(rows, plan, known)
    sparks = skills.animation(rows, "level_up", effects.burst(GOLD), repeat=2, destroyTime=1200)
    rows.add(models.LevelUpAnimation, animationData=sparks)

    players = len(rows.tables[Player.table])
    for pk in range(1, len(skills.STATS) + 1):
        rows.add(Holding, source=str(Stat.held_in[0]), value=pk, holders=players)
    for pk, holders in Counter(number % len(plans) + 1 for number in range(players)).items():
        rows.add(Holding, source=str(ClassPath.held_in[0]), value=pk, detail=1, holders=holders)
