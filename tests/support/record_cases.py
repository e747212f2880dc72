"""For each rule about records, a game that breaks it and nothing else, and a sound counterpart."""

# ruff: noqa: E501 (one line for each game)

from tests.support.records import (
    ANIMATION,
    ATTACK,
    CLASS,
    CONDITION,
    EFFECT,
    EVENT,
    GAIN,
    GAME,
    HELD,
    ITEM,
    ITEM_EFFECT,
    LEVEL,
    LEVEL_SET,
    SKILL,
    UNLOCK,
    VIDEO,
    put,
)

SOFTENED = put(ATTACK, 1, damageAffected=1)
NO_DEFAULT_SKILL = put("config", 1, value="bite")
TWO_ROWS = {"source": "items_inventory.item_id repeated", "holders": 2}


def knights(level):
    return put(
        HELD, source="skills_owners_class_path.class_path_id", value=1, detail=level, holders=3
    )


def event(items):
    return put(EVENT, 1, event_data=f'{{"action":"dailyLogin","items":{items}}}')


# fmt: off
RECORD_CASES = {
    "path-unknown": (put(ITEM_EFFECT, 1, property_key="stats/Atk"), put(ITEM_EFFECT, 1, property_key="statsBase/atk")),
    "value-nan": (put(ITEM_EFFECT, 2, operation=5, value="5%"), put(ITEM_EFFECT, 2, operation=5, value=" 5.5")),
    "limit-ignored": (put(EFFECT, 1, minValue="0"), put(EFFECT, 1, minValue=" ")),

    "skill-type": (put(SKILL, 1, type=1), GAME),
    "skill-parts": (put(SKILL, 1, type=4), put(SKILL, 1, type=4).put("skills_skill_physical_data", skill_id=1)),
    "auto-validation": (put(SKILL, 1, autoValidation=1), put(SKILL, 1, autoValidation=1).without(UNLOCK, 1)),
    "cost-unguarded": (GAME.without(CONDITION, 1), put(CONDITION, 1, conditional="gt", value="4")),
    "animation-dead": (put(ANIMATION, 1, animationData='{"img":"glow"}'), put(ANIMATION, 1, key="hit")),

    "combat-path": (put(ATTACK, 1, attackProperties="stats/atk, stats/aim"), put(ATTACK, 1, attackProperties="")),
    "aim-path": (put(ATTACK, 1, aimProperties=""), put(ATTACK, 1, aimProperties=None)),
    "dodge-always": (put(ATTACK, 1, dodgeFullEnabled=1), put(ATTACK, 1, dodgeFullEnabled=1, dodgeOverAimSuccess=1)),
    "damage-heals": (SOFTENED.put("objects_stats", 6, value=101), SOFTENED.put("objects_stats", 6, value=100)),
    "critical-zero": (put(SKILL, 1, criticalChance=5, criticalMultiplier=0), put(SKILL, 1, criticalMultiplier=0)),
    "below-zero": (put(ATTACK, 1, allowEffectBelowZero=1), put(ATTACK, 1, allowEffectBelowZero=1, affectedProperty="stats/mp")),

    "enemy-stat-missing": (GAME.without("objects_stats", 6), GAME.without("objects_stats", 2)),
    "enemy-effect": (put("objects_skills", object_id=1, skill_id=2), put("objects_skills", object_id=1, skill_id=1)),
    "enemy-unarmed": (NO_DEFAULT_SKILL, NO_DEFAULT_SKILL.put("objects_skills", object_id=1, skill_id=1)),

    "equip-set": (put(ITEM_EFFECT, 1, operation=7), put(ITEM_EFFECT, 2, operation=7)),
    "equip-drift": (put(ITEM_EFFECT, 1, operation=5), put(ITEM_EFFECT, 1, operation=5, property_key="stats/def")),
    "drop-missing": (put(ITEM, 3, customData='{"canBeDropped":true}'), put(ITEM, 2, customData='{"canBeDropped":true}')),

    "item-key": (event('{"coins":1}'), event('{"coin":1}')),
    "grant-quantity": (put(VIDEO, 1, event_data='{"rewardItemKey":"potion","rewardItemQty":2}'), put("rewards", 1, item_id=2, has_drop_body=1)),
    "reward-quantity": (put("rewards", 1, drop_quantity=0), put("rewards", 1, drop_quantity=1, item_id=None)),
    "reward-modifier": (put("rewards", 1, modifier_id=1), GAME),
    "event-dead": (put(EVENT, 1, handler_key="logon"), put(EVENT, 1, event_data='{"action":"straightDaysLogin"}')),

    "level-one": (GAME.without(LEVEL, 1), knights(3)),
    "level-gap": (put(LEVEL_SET, 1, autoFillRanges=0), put(LEVEL_SET, 1, autoFillRanges=0).put(LEVEL, 3, key=3)),
    "level-free": (GAME.without(LEVEL, 2), GAME),
    "level-order": (put(LEVEL, 3, required_experience=150), put(LEVEL, 3, required_experience=151)),
    "level-one-modifier": (put(GAIN, 1, level_id=1), put(GAIN, 1, level_id=3)),

    "player-stat-missing": (put(HELD, source="players_stats.stat_id lacking", value=2, holders=1), put("stats", key="luck", base_value=1)),
    "stack-split": (put(HELD, value=1, **TWO_ROWS), put(HELD, value=2, **TWO_ROWS)),
    "class-unavailable": (knights(1).put(CLASS, 1, enabled=None), put(CLASS, 1, enabled=0)),

    "audio-silent": (put("audio", 1, audio_key="Town"), put("audio", 1, audio_key="steps").put("audio_markers", audio_id=1, marker_key="r_knight_up")),
    "feature-teams": (put("features", 2, is_enabled=0), put("features", 1, is_enabled=0).without("features", 2)),
    "clan-modifier": (put("clan_levels_modifiers", key="strength"), GAME),
    "locale-unused": (put("snippets", locale_id=2), put("snippets", locale_id=1)),
}
# fmt: on
