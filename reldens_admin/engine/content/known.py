"""The facts that rules read."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from reldens_admin.engine.action_sprites import CONTROLS
from reldens_admin.engine.combat.enemies import CombatSettings
from reldens_admin.engine.combat.modifiers import Stats, full_stats
from reldens_admin.engine.config import ConfigRow, ConfigTree
from reldens_admin.engine.content.classes import LevelModifier, Unlock
from reldens_admin.engine.content.enemies import EnemySkill, EnemyStat
from reldens_admin.engine.content.facts import columns, fact
from reldens_admin.engine.content.features import (
    AdVideo,
    Feature,
    RewardEvent,
    Snippet,
    ad_gifts,
    event_gifts,
)
from reldens_admin.engine.content.items import Item
from reldens_admin.engine.content.modifiers import Stat
from reldens_admin.engine.content.relations import Values
from reldens_admin.engine.content.skills import (
    ATTACKS,
    EFFECTS,
    Attack,
    Skill,
    TargetEffect,
    paths_in,
)
from reldens_admin.engine.rows import Room
from reldens_admin.engine.stat_paths import paths_of

Rows = Collection[Values]


@fact(columns(ConfigRow.table, "id", "scope", "path", "value", "type"))
def combat_settings(config: Rows) -> CombatSettings:
    return CombatSettings.read(ConfigTree.build(ConfigRow(*row) for row in config))


@fact(columns(Stat.table, "id", "key"))
def stat_keys(stats: Rows) -> Mapping[int | None, str]:
    return dict(stats)


@fact(columns(Stat.table, "key"))
def stat_paths(stats: Rows) -> frozenset[str]:
    return frozenset(path for (key,) in stats for path in paths_of(key))


@fact(columns(LevelModifier.table, "property_key"))
def raised_by_levels(modifiers: Rows) -> frozenset[str]:
    return frozenset(path for (path,) in modifiers)


@fact(columns(Item.table, "key", "type"))
def item_types(items: Rows) -> Mapping[str, int | None]:
    return dict(items)


@fact(item_types, columns(RewardEvent.table, "event_data"), columns(AdVideo.table, "event_data"))
def gift_types(
    items: Mapping[str, int | None], events: Rows, ads: Rows
) -> Mapping[str, int | None]:
    """Only of the items that events and ads give, so that no other item's edit changes it."""
    keys = {key for (data,) in events for key in event_gifts(data)}
    keys |= {key for (data,) in ads for key in ad_gifts(data)}
    return {key: items[key] for key in keys if key in items}


@fact(columns("game_files", "path"))
def skill_buttons(files: Rows) -> frozenset[str]:
    return frozenset(path for (path,) in files if path.startswith(CONTROLS))


@fact(columns(Room.table, "id", "name"))
def room_names(rooms: Rows) -> Mapping[int, str]:
    return dict(rooms)


@fact(columns(Feature.table, "code", "is_enabled"))
def features(rows: Rows) -> Mapping[str, bool]:
    return {code: bool(is_enabled) for code, is_enabled in rows}


@fact(columns(Snippet.table, "locale_id"))
def locales_with_text(snippets: Rows) -> frozenset[int]:
    return frozenset(locale_id for (locale_id,) in snippets)


@dataclass(frozen=True)
class EnemyNeeds:
    has_skills: bool
    #: The type of the config's default skill. None if there is no such skill.
    default_type: int | None
    #: The paths that are read of every enemy, each with a skill that reads it.
    paths: Mapping[str, str]


@fact(
    combat_settings,
    columns(Skill.table, "id", "key", "type"),
    columns(Unlock.table, "skill_id"),
    columns(Attack.table, "skill_id", "attackProperties", "aimProperties"),
    columns(Attack.table, "skill_id", "affectedProperty", "defenseProperties", "dodgeProperties"),
    columns(TargetEffect.table, "skill_id", "property_key", "minProperty", "maxProperty"),
)
def enemy_needs(
    settings: CombatSettings,
    skills: Rows,
    unlocked: Rows,
    of_users: Rows,
    of_targets: Rows,
    of_effects: Rows,
) -> EnemyNeeds:
    of_user, of_target, of_effect = (
        _paths_by_skill(rows) for rows in (of_users, of_targets, of_effects)
    )
    default_type = None
    paths: dict[str, str] = {}
    for pk, key, kind in sorted(skills, key=lambda skill: skill[0]):
        read = []
        if key == settings.enemy_skill:
            default_type = kind
            read += of_user[pk] if kind in ATTACKS else []
        if (pk,) in unlocked:
            read += of_target[pk] if kind in ATTACKS else of_effect[pk] if kind in EFFECTS else []
        paths = dict.fromkeys(read, str(key)) | paths
    return EnemyNeeds(bool(skills), default_type, paths)


def _paths_by_skill(rows: Rows) -> Mapping[int, list[str]]:
    paths: dict[int, list[str]] = defaultdict(list)
    for skill_id, *lists in rows:
        paths[skill_id] += [path for text in lists for path in paths_in(text)]
    return paths


@dataclass(frozen=True)
class Extremes:
    """How weak and how strong each side can be, without equipment."""

    weakest_player: Stats
    #: Infinite where levels change a stat.
    strongest_player: Stats
    weakest_enemy: Stats
    strongest_enemy: Stats


@fact(
    combat_settings,
    columns(Stat.table, "id", "key", "base_value"),
    columns(EnemyStat.table, "stat_id", "value"),
    raised_by_levels,
)
def extremes(
    settings: CombatSettings, stats: Rows, of_enemies: Rows, raised: frozenset[str]
) -> Extremes:
    keys = {pk: key for pk, key, _ in stats}
    values = defaultdict(list, {key: [v] for key, v in settings.enemy_stats.items()})
    for stat_id, value in of_enemies:
        if stat_id in keys:
            values[keys[stat_id]].append(value)
    start = full_stats({key: value for _, key, value in stats})
    return Extremes(
        start,
        {path: math.inf if path in raised else value for path, value in start.items()},
        full_stats({key: min(found) for key, found in values.items()}),
        full_stats({key: max(found) for key, found in values.items()}),
    )


@fact(combat_settings, columns(Skill.table, "id", "key"), columns(EnemySkill.table, "skill_id"))
def skills_of_enemies(settings: CombatSettings, skills: Rows, linked: Rows) -> frozenset[int]:
    return frozenset(pk for pk, key in skills if key == settings.enemy_skill or (pk,) in linked)
