"""Attacks whose damage is not what their numbers say."""

from collections.abc import Iterator, Sequence

from reldens_admin.engine.combat.damage import total
from reldens_admin.engine.combat.enemies import CombatSettings
from reldens_admin.engine.combat.modifiers import Stats
from reldens_admin.engine.content import known
from reldens_admin.engine.content.skills import Attack, SoftenedAttack, WholeSkill, paths_in
from reldens_admin.engine.problems import Repair, RowProblem, Severity, record_rule
from reldens_admin.engine.rules.paths import is_unknown, meant
from reldens_admin.engine.rules.wording import shortened, shown


def _mended(paths: Sequence[str], column: str, stat_paths: frozenset[str]) -> Repair | None:
    """The list without its blanks, if every other path in it is known or is a slip for one."""
    wanted = [meant(p, stat_paths) if is_unknown(p, stat_paths) else p for p in paths if p.strip()]
    if None in wanted:
        return None
    text = ",".join(filter(None, wanted))
    return Repair(shortened(f"Use {text}") if text else "Use no stats", column, text or None)


def _unknown_paths(
    skill: WholeSkill, column: str, what: str, result: str, stat_paths: frozenset[str]
) -> Iterator[RowProblem]:
    if not skill.attack:
        return
    paths = paths_in(getattr(skill.attack, column))
    unknown = [path for path in dict.fromkeys(paths) if is_unknown(path, stat_paths)]
    repair = _mended(paths, column, stat_paths) if unknown else None
    for path in unknown:
        yield RowProblem(
            skill.attack,
            column,
            f"The skill {skill} takes its {what} from {shown(path)}, which is no stat, so "
            f"{result}.",
            "List only the game's stats, with a comma and no space between them.",
            path,
            repair,
        )


@record_rule("combat-path", Severity.ERROR, WholeSkill, facts=[known.stat_paths])
def combat_path(skill: WholeSkill, stat_paths: frozenset[str]) -> Iterator[RowProblem]:
    """An attack or defence list has an unknown path or a space, so that whole total is 0."""
    for column, what in (("attackProperties", "attack"), ("defenseProperties", "defence")):
        if getattr(skill.attack, column, None):
            result = f"the whole {what} counts as 0"
            yield from _unknown_paths(skill, column, what, result, stat_paths)


@record_rule("aim-path", Severity.ERROR, WholeSkill, facts=[known.stat_paths])
def aim_path(skill: WholeSkill, stat_paths: frozenset[str]) -> Iterator[RowProblem]:
    """An aim or dodge list has an unknown path or a space, or is empty text and not NULL. The skill
    never does damage."""
    for column, what in (("aimProperties", "aim"), ("dodgeProperties", "dodge")):
        yield from _unknown_paths(skill, column, what, "it never does damage", stat_paths)


@record_rule("dodge-always", Severity.ERROR, WholeSkill)
def dodge_always(skill: WholeSkill) -> Iterator[RowProblem]:
    """An attack can be dodged whole, and `dodgeOverAimSuccess` is 0 or NULL."""
    if (attack := skill.attack) and attack.dodgeFullEnabled and not attack.dodgeOverAimSuccess:
        yield RowProblem(
            attack,
            "dodgeOverAimSuccess",
            f"Anybody with any dodge at all evades every hit of the skill {skill}.",
            "Say how many times the aim a dodge must beat: 1 or more.",
            repair=Repair("Set it to 1", "dodgeOverAimSuccess", 1),
        )


def _can_heal(attack: Attack, user: Stats, target: Stats) -> bool:
    aim, dodge = total(user, attack.aimProperties), total(target, attack.dodgeProperties)
    return bool(aim and dodge and dodge > 2 * aim)


@record_rule(
    "damage-heals",
    Severity.WARNING,
    SoftenedAttack,
    facts=[known.extremes, known.skills_of_enemies],
)
def damage_heals(
    attack: SoftenedAttack, extremes: known.Extremes, of_enemies: frozenset[int]
) -> Iterator[RowProblem]:
    """Dodge lowers an attack's damage, and a target's dodge can be over twice its user's aim. Such
    a hit heals. A dodge that levels raise counts as able to."""
    misses_first = attack.dodgeFullEnabled and (attack.dodgeOverAimSuccess or 0) <= 2
    if misses_first or attack.applyDirectDamage or not attack.skill:
        return
    fights = []
    if attack.skill_id in of_enemies:
        fights.append((extremes.weakest_enemy, extremes.strongest_player))
    if attack.skill.unlocks or not fights:
        fights.append((extremes.weakest_player, extremes.strongest_enemy))
        fights.append((extremes.weakest_player, extremes.strongest_player))
    if any(_can_heal(attack, user, target) for user, target in fights):
        yield RowProblem(
            attack,
            "damageAffected",
            f"The skill {attack.skill} heals a target whose dodge is over twice the user's aim, "
            "and some can have that much.",
            "Let such a dodge evade it whole, or stop dodge from lowering its damage.",
        )


@record_rule("critical-zero", Severity.WARNING, WholeSkill)
def critical_zero(skill: WholeSkill) -> Iterator[RowProblem]:
    """A skill has a critical chance and a critical multiplier of 0."""
    if (skill.criticalChance or 0) > 0 and skill.criticalMultiplier == 0:
        yield RowProblem(
            skill,
            "criticalMultiplier",
            f"A critical hit of the skill {skill} loses all its normal strength, which is "
            "multiplied by 0.",
            "Use a multiplier of 1 or more.",
            repair=Repair("Set it to 1", "criticalMultiplier", 1),
        )


@record_rule("below-zero", Severity.ERROR, WholeSkill, facts=[known.combat_settings])
def below_zero(skill: WholeSkill, settings: CombatSettings) -> Iterator[RowProblem]:
    """An attack may take life below 0, and players die only at exactly 0."""
    attack = skill.attack
    if attack and attack.allowEffectBelowZero and attack.affectedProperty == settings.life:
        yield RowProblem(
            attack,
            "allowEffectBelowZero",
            f"The skill {skill} can take {settings.life} below 0, where a player never dies.",
            "Stop it at 0.",
            repair=Repair("Stop it at 0", "allowEffectBelowZero", 0),
        )
