"""Enemies that cannot fight, or be fought."""

from collections.abc import Iterator, Mapping

from reldens_admin.engine.combat.enemies import DEFAULT_SKILL, DEFAULT_STATS, CombatSettings
from reldens_admin.engine.content import known
from reldens_admin.engine.content.enemies import EnemyOutline
from reldens_admin.engine.content.skills import ATTACKS, EFFECTS, SkillType, paths_in
from reldens_admin.engine.problems import RowProblem, Severity, record_rule
from reldens_admin.engine.stat_paths import stat_key


def _read_by_own_skills(enemy: EnemyOutline) -> dict[str, str]:
    return {
        path: skill.key
        for row in enemy.skills
        if (skill := row.skill) and skill.type in ATTACKS and skill.attack
        for path in paths_in(skill.attack.attackProperties) + paths_in(skill.attack.aimProperties)
    }


@record_rule(
    "enemy-stat-missing",
    Severity.ERROR,
    EnemyOutline,
    facts=[known.enemy_needs, known.stat_keys, known.combat_settings],
)
def enemy_stat_missing(
    enemy: EnemyOutline,
    needs: known.EnemyNeeds,
    stat_keys: Mapping[int | None, str],
    settings: CombatSettings,
) -> Iterator[RowProblem]:
    """An enemy lacks a stat that its own skills or those of a class read. Its stats are its own
    rows or, if it has none, the config's; the two are never merged."""
    if not enemy.is_enemy:
        return
    own = {stat_keys[row.stat_id] for row in enemy.stats if row.stat_id in stat_keys}
    paths = {**_read_by_own_skills(enemy), **needs.paths}
    readers = {key: skill for path, skill in paths.items() if (key := stat_key(path))}
    for key in sorted((readers.keys() & stat_keys.values()) - (own or settings.enemy_stats.keys())):
        yield RowProblem(
            enemy,
            "class_type",
            f"The enemy {enemy} has no {key}, which the skill {readers[key]} reads. That total "
            "counts as 0, or the skill does nothing at all.",
            f"Give it the stat {key}."
            if own
            else f"Add the setting {DEFAULT_STATS}/{key}, or give the enemy stats of its own.",
            key,
        )


def _effect_result(kind: int | None) -> str:
    return "is never cast" if kind == SkillType.EFFECT else "stops the server when it hits"


@record_rule(
    "enemy-effect", Severity.ERROR, EnemyOutline, facts=[known.enemy_needs, known.combat_settings]
)
def enemy_effect(
    enemy: EnemyOutline, needs: known.EnemyNeeds, settings: CombatSettings
) -> Iterator[RowProblem]:
    """An enemy has a skill that is an effect. It is never cast or, as a projectile, stops the
    server."""
    if not enemy.is_enemy:
        return
    for row in enemy.skills:
        if (skill := row.skill) and skill.type in EFFECTS:
            message = (
                f"The enemy {enemy} has the effect {skill}, which {_effect_result(skill.type)}."
            )
            yield RowProblem(row, "skill_id", message, "Give enemies only attacks.")
    if needs.default_type in EFFECTS:
        message = (
            f"The enemy {enemy} has the default skill {settings.enemy_skill}, an effect, which "
            f"{_effect_result(needs.default_type)}."
        )
        yield RowProblem(enemy, "class_type", message, f"Name an attack in {DEFAULT_SKILL}.")


@record_rule("enemy-unarmed", Severity.ERROR, EnemyOutline, facts=[known.enemy_needs])
def enemy_unarmed(enemy: EnemyOutline, needs: known.EnemyNeeds) -> Iterator[RowProblem]:
    """An enemy has no skill of its own, and the config's default skill does not exist."""
    # With no skills at all, they were most likely left out of the pull.
    if enemy.is_enemy and needs.has_skills and needs.default_type is None and not enemy.skills:
        yield RowProblem(
            enemy,
            "class_type",
            f"The enemy {enemy} never attacks: it has no skill, and there is no default one.",
            f"Give it a skill, or name one in {DEFAULT_SKILL}.",
        )
