"""Skills that cannot be used as they are set up."""

from collections.abc import Iterator

from reldens_admin.engine import js, json_edit
from reldens_admin.engine.action_sprites import PLAYS
from reldens_admin.engine.columns import unreadable
from reldens_admin.engine.combat.costs import costs
from reldens_admin.engine.combat.numbers import to_number
from reldens_admin.engine.content.classes import LevelUpAnimation
from reldens_admin.engine.content.skills import (
    ATTACKS,
    PROJECTILES,
    Condition,
    SkillAnimation,
    SkillType,
    WholeSkill,
)
from reldens_admin.engine.problems import AddRow, Repair, RowProblem, Severity, record_rule
from reldens_admin.engine.rows import SPRITESHEET
from reldens_admin.engine.stat_paths import stat_key

#: By whether it has an attack, has effects on its target, and has a projectile.
_EVIDENT_TYPES = {
    (True, False, False): (SkillType.ATTACK, "an attack"),
    (True, False, True): (SkillType.PROJECTILE_ATTACK, "a projectile attack"),
    (False, True, False): (SkillType.EFFECT, "an effect"),
    (False, True, True): (SkillType.PROJECTILE_EFFECT, "a projectile effect"),
}


def _retype(skill: WholeSkill) -> Repair | None:
    parts = (bool(skill.attack), bool(skill.target_effects), bool(skill.projectile))
    found = _EVIDENT_TYPES.get(parts)
    return Repair(f"Make it {found[1]}", "type", found[0].value) if found else None


@record_rule("skill-type", Severity.ERROR, WholeSkill)
def skill_type(skill: WholeSkill) -> Iterator[RowProblem]:
    """A skill has type 1, base. The server does not start."""
    if skill.type == SkillType.BASE:
        message = f"The server does not start while the skill {skill} has the type base."
        fix = "Make it an attack or an effect."
        yield RowProblem(skill, "type", message, fix, repair=_retype(skill))


@record_rule("skill-parts", Severity.ERROR, WholeSkill)
def skill_parts(skill: WholeSkill) -> Iterator[RowProblem]:
    """An attack has no attack data, a projectile has no physical data, or a range property is
    empty."""
    if skill.type in ATTACKS and not skill.attack:
        result = "stops the server when it hits" if skill.type in PROJECTILES else "does nothing"
        message = f"The skill {skill} is an attack with no damage set, so it {result}."
        fix = "Fill in its attack, or change its type."
        yield RowProblem(skill, "type", message, fix, "attack", _retype(skill))
    if skill.type in PROJECTILES and not skill.projectile:
        message = f"The skill {skill} has no speed or size for its projectile, so it does nothing."
        fix = "Fill in its projectile, or change its type."
        yield RowProblem(skill, "type", message, fix, "projectile", _retype(skill))
    for column, path in (("rangePropertyX", "state/x"), ("rangePropertyY", "state/y")):
        if not getattr(skill, column):
            message = f"The skill {skill} cannot tell where its user is, so it is never in range."
            repair = Repair(f"Use {path}", column, path)
            yield RowProblem(skill, column, message, f"Write {path}.", repair=repair)


@record_rule("auto-validation", Severity.ERROR, WholeSkill)
def auto_validation(skill: WholeSkill) -> Iterator[RowProblem]:
    """A skill that a class has validates itself and has a cooldown, so it never lands."""
    if skill.unlocks and skill.autoValidation and skill.skillDelay > 0:
        yield RowProblem(
            skill,
            "autoValidation",
            f"The skill {skill} never lands: it is validated twice, and the first time starts the "
            "cooldown that fails the second.",
            "Turn its own validation off.",
            repair=Repair("Turn it off", "autoValidation", 0),
        )


def _assured(condition: Condition) -> float:
    """The least that a stat, which is a whole number, can be when the condition holds."""
    return to_number(condition.value) + (condition.conditional == "gt")


def _guard(skill: WholeSkill, path: str, cost: str) -> AddRow | None:
    if any(condition.property_key == path for condition in skill.conditions):
        return None  # The game's database allows a skill one condition for each stat.
    return AddRow.to(
        Condition.table,
        f"Require {cost} of {path}",
        skill_id=skill.id,
        key=f"enough_{stat_key(path)}",
        property_key=path,
        conditional="ge",
        value=cost,
    )


@record_rule("cost-unguarded", Severity.ERROR, WholeSkill)
def cost_unguarded(skill: WholeSkill) -> Iterator[RowProblem]:
    """A skill takes from a stat of its user, with no condition that they have that much."""
    for path, cost in costs(skill.owner_effects).items():
        guards = [
            each
            for each in skill.conditions
            if each.property_key == path and each.conditional in ("ge", "gt", "eq")
        ]
        # A guard that is no number has a problem of its own.
        if not all(_assured(each) < cost for each in guards):
            continue
        text = js.show(cost)
        message = (
            f"The skill {skill} costs {text} of {path} even if its user has less. The stat goes "
            "below 0, which the game's database refuses to save."
        )
        fix = f"Require {path} to be at least {text}."
        if guards:
            repair = Repair(f"Require {text}", "value", text)
            yield RowProblem(guards[0], "value", message, fix, path, repair)
        else:
            effect = next(each for each in skill.owner_effects if each.property_key == path)
            yield RowProblem(effect, "value", message, fix, path, _guard(skill, path, text))


def _switched_off(row: SkillAnimation | LevelUpAnimation, name: str) -> Iterator[RowProblem]:
    data = js.read_params(row.animationData)
    is_on = js.truthy(data.get("enabled"))
    if not (is_on and data.get("type") == SPRITESHEET) and not unreadable(row.animationData):
        why = f"its type is not {SPRITESHEET}" if is_on else "it is not enabled"
        repaired = json_edit.patch(row.animationData, PLAYS)
        yield RowProblem(
            row,
            "animationData",
            f"{name} never plays: {why}.",
            f"Enable it, with the type {SPRITESHEET}.",
            repair=Repair("Make it play", "animationData", repaired),
        )


@record_rule("animation-dead", Severity.WARNING, WholeSkill, LevelUpAnimation)
def animation_dead(owner: WholeSkill | LevelUpAnimation) -> Iterator[RowProblem]:
    """A skill's or a level-up animation never plays: it is not `enabled`, its `type` is not
    `spritesheet`, its key is `atk` or `eff`, or it is for one level."""
    if isinstance(owner, LevelUpAnimation):
        yield from _switched_off(owner, "A level-up animation")
        if owner.level_id is not None:
            message = "A level-up animation that is for one level never plays."
            repair = Repair("Play it at every level", "level_id", None)
            yield RowProblem(owner, "level_id", message, "Clear its level.", repair=repair)
        return
    for row in owner.animations:
        name = f"The {row.key} animation of the skill {owner}"
        yield from _switched_off(row, name)
        if row.key in ("atk", "eff"):
            message = f"{name} never plays: the game does not look for that key."
            yield RowProblem(row, "key", message, "Use cast, hit or bullet.")
