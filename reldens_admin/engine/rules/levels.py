"""Levels that players cannot climb as meant."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from reldens_admin.engine.combat.levels import Step, curve
from reldens_admin.engine.content import players
from reldens_admin.engine.content.classes import Level, WholeLevelSet
from reldens_admin.engine.problems import AddRow, Repair, RowProblem, Severity, record_rule
from reldens_admin.engine.rules.wording import players_have


def _steps(level_set: WholeLevelSet) -> list[Step[Level]]:
    """From level 1 up."""
    return [s for s in curve(level_set.levels, bool(level_set.autoFillRanges)) if s.level > 0]


@record_rule("level-one", Severity.ERROR, WholeLevelSet, facts=[players.players_by_level])
def level_one(
    level_set: WholeLevelSet, by_level: Mapping[int, Mapping[int, int]]
) -> Iterator[RowProblem]:
    """A level set lacks level 1, where players start, or a level that players were at when the
    game was last pulled. They never gain another."""
    levels = {step.level for step in _steps(level_set)}
    for owner in level_set.classes:
        for level, number in sorted(by_level.get(owner.id, {}).items()):
            if level not in levels and level != 1:
                yield RowProblem(
                    level_set,
                    "id",
                    f"{players_have(number)} level {level:,} of {owner}, which does not exist, so "
                    "they never gain another.",
                    "Add that level. Or change theirs in the game, and pull again.",
                    f"{owner.id}.{level}",
                )
    if 1 not in levels:
        result = "never gain a level" if level_set.levels else "stop the server with any experience"
        first = AddRow.to(
            Level.table,
            "Add level 1",
            level_set_id=level_set.id,
            key=1,
            label="1",
            required_experience=0,
        )
        yield RowProblem(
            level_set,
            "id",
            f"There is no level 1 for {level_set}, so new players {result}.",
            "Add level 1.",
            repair=first,
        )


@record_rule("level-gap", Severity.ERROR, WholeLevelSet)
def level_gap(level_set: WholeLevelSet) -> Iterator[RowProblem]:
    """A level set skips a level, and auto-fill is off."""
    gaps = (low for low, high in pairwise(_steps(level_set)) if high.level > low.level + 1)
    if not level_set.autoFillRanges and (last := next(gaps, None)):
        yield RowProblem(
            level_set,
            "autoFillRanges",
            f"Players of {level_set} get stuck at level {last.level + 1:,}, which does not exist.",
            "Add the missing levels, or let the game fill them in.",
            repair=Repair("Fill gaps automatically", "autoFillRanges", 1),
        )


@record_rule("level-free", Severity.WARNING, WholeLevelSet)
def level_free(level_set: WholeLevelSet) -> Iterator[RowProblem]:
    """A gap is filled in after a level that needs no experience, so its levels need none either."""
    for low, high in pairwise(_steps(level_set)):
        if high.is_filled and not low.is_filled and not low.experience:
            yield RowProblem(
                low.row,
                "required_experience",
                f"Players of {level_set} skip the filled levels after {low.level:,} with their "
                "first experience: each needs 1.5 times 0.",
                f"Add level {high.level:,}, with the experience that it needs.",
            )


@record_rule("level-order", Severity.WARNING, WholeLevelSet)
def level_order(level_set: WholeLevelSet) -> Iterator[RowProblem]:
    """A level needs no more experience than the one below, which may be a filled one."""
    for low, high in pairwise(_steps(level_set)):
        if not high.is_filled and high.experience <= low.experience:
            below = f"{'the filled ' * low.is_filled}level {low.level:,}"
            yield RowProblem(
                high.row,
                "required_experience",
                f"Level {high.level:,} of {level_set} needs {high.experience:,.0f} experience, and "
                f"{below} needs {low.experience:,.0f}, so players get both at once.",
                "Experience is a lifetime total: let it rise with each level.",
            )


@record_rule("level-one-modifier", Severity.WARNING, WholeLevelSet)
def level_one_modifier(level_set: WholeLevelSet) -> Iterator[RowProblem]:
    """Level 1 has modifiers, which are applied only on the way up."""
    for level in level_set.levels:
        if level.key == 1 and level.modifiers:
            yield RowProblem(
                level,
                "key",
                f"New players of {level_set} do not get the gains of level 1: they start there, "
                "and never climb to it.",
                "Move them to level 2, or change the stats' starting values.",
            )
