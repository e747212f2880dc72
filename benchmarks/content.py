"""The items, skills and classes of a generated game, in proportion to its rooms."""

import random
from pathlib import Path

from PIL import Image

from benchmarks.tables import Tables, add, as_json

ITEMS_PER_ROOM, SKILLS_PER_ROOM, ROOMS_PER_CLASS, LEVELS = 10, 1, 25, 100
STATS = ("hp", "mp", "atk", "def", "dodge", "speed", "aim", "stamina", "mAtk", "mDef")
SLOTS = ("weapon", "shield", "armor", "boots", "gauntlets", "helmet")
#: A sword, a projectile attack and a class, with the first of their parts.
ITEM_ID, SKILL_ID, CLASS_ID = 3, 2, 1
#: The name that a stock config gives the skill of every enemy.
DEFAULT_SKILL = "attackShort"

_GAINS = {"hp": 10, "mp": 5, "atk": 3, "def": 3}
_FRAMES = {"frameWidth": 32, "frameHeight": 32, "start": 0, "end": 2, "repeat": -1}
_EQUIPMENT, _STACK, _POTION = 1, 3, 5
_ATTACK, _EFFECT, _PROJECTILE = 2, 3, 4
_ADD, _SUBTRACT = 1, 2


def lookups() -> Tables:
    """The rows that a fresh Reldens has."""
    items = {1: "equipment", 2: "usable", 3: "single", 4: "single_equipment", 5: "single_usable"}
    skills = ("base", "attack", "effect", "physical_attack", "physical_effect")
    return {
        "items_types": [{"id": pk, "key": key} for pk, key in (items | {10: "base"}).items()],
        "skills_skill_type": [{"key": key} for key in skills],
        "operation_types": [{"label": f"Operation {key}", "key": key} for key in range(1, 10)],
        "target_options": [
            {"target_key": key, "target_label": key} for key in ("object", "player")
        ],
    }


def _modifier(path: str, operation: int, value: int, most: str | None = None) -> dict[str, object]:
    row = {"key": path.replace("/", "_"), "property_key": path, "operation": operation}
    return row | {"value": str(value), "maxProperty": most}


def _add_item(tables: Tables, number: int, rng: random.Random) -> None:
    kind, noun = ((_STACK, "gem"), (_POTION, "potion"), (_EQUIPMENT, "gear"))[number % 3]
    key, slot = f"{noun}_{number}", number // 3 % len(SLOTS) + 1 if kind == _EQUIPMENT else None
    row = {"key": key, "type": kind, "group_id": slot, "label": f"{noun.title()} {number}"}
    custom = as_json({"canBeDropped": True})
    pk = add(tables, "items_item", **row, description=f"Number {number}.", customData=custom)
    drop = {"asset_key": key, "file": "sprite-0.png", "extra_params": as_json(_FRAMES)}
    add(tables, "drops_animations", item_id=pk, **drop)
    effects = {
        _POTION: [_modifier("stats/hp", _ADD, rng.randint(10, 200), "statsBase/hp")],
        _EQUIPMENT: [_modifier(f"stats/{s}", _ADD, rng.randint(1, 40)) for s in ("atk", "def")],
    }
    for effect in effects.get(kind, ()):
        add(tables, "items_item_modifiers", item_id=pk, **effect)


def _add_skill(tables: Tables, number: int, rng: random.Random) -> None:
    kind = (_ATTACK, _PROJECTILE, _ATTACK, _PROJECTILE, _EFFECT)[number % 5]
    pk = add(
        tables,
        "skills_skill",
        key=f"skill_{number}" if number else DEFAULT_SKILL,
        type=kind,
        skillDelay=rng.randint(5, 50) * 100,
        castTime=0,
        range=50 * kind,
        rangePropertyX="state/x",
        rangePropertyY="state/y",
        criticalChance=10,
        criticalMultiplier=2,
    )
    part, unlimited = {"skill_id": pk}, {"minValue": "", "maxValue": ""}
    if kind == _EFFECT:
        heal = _modifier("stats/hp", _ADD, rng.randint(10, 99), "statsBase/hp")
        add(tables, "skills_skill_target_effects", **part, **heal, **unlimited)
    else:
        add(
            tables,
            "skills_skill_attack",
            **part,
            affectedProperty="stats/hp",
            hitDamage=rng.randint(5, 60),
            attackProperties="stats/atk,stats/speed",
            aimProperties="stats/aim",
            defenseProperties="stats/def,stats/speed",
            dodgeProperties="stats/dodge",
            dodgeFullEnabled=0,
            dodgeOverAimSuccess=1,
        )
    if kind == _PROJECTILE:
        size = {"magnitude": 350, "objectWidth": 5, "objectHeight": 5}
        add(tables, "skills_skill_physical_data", **part, **size)
    if kind != _ATTACK:
        cost = _modifier("stats/mp", _SUBTRACT, 5)
        guard = {"key": f"mp_{pk}", "property_key": "stats/mp", "conditional": "ge", "value": "5"}
        cast = as_json({"enabled": True, "type": "spritesheet", "img": "cast"} | _FRAMES)
        add(tables, "skills_skill_owner_effects", **part, **cost, **unlimited)
        add(tables, "skills_skill_owner_conditions", **part, **guard)
        add(tables, "skills_skill_animations", **part, key="cast", animationData=cast)


def _add_class(tables: Tables, number: int) -> None:
    """Each class has its own 25 skills, one for every fourth level."""
    key, per_class = f"class_{number}", SKILLS_PER_ROOM * ROOMS_PER_CLASS
    level_set = add(tables, "skills_levels_set", key=key, autoFillRanges=1)
    pk = add(tables, "skills_class_path", key=key, label=key, levels_set_id=level_set, enabled=1)
    for level in range(1, LEVELS + 1):
        row = {"key": level, "label": str(level), "required_experience": 50 * (level - 1) ** 2}
        level_id = add(tables, "skills_levels", level_set_id=level_set, **row)
        for stat, gain in _GAINS.items() if level > 1 else ():
            for path in (f"stats/{stat}", f"statsBase/{stat}"):
                raised = _modifier(path, _ADD, gain + number % 3)
                add(tables, "skills_levels_modifiers", level_id=level_id, **raised)
        place, rest = divmod(level - 1, LEVELS // per_class)
        if not rest:
            unlock = {"level_id": level_id, "skill_id": number * per_class + place + 1}
            add(tables, "skills_class_path_level_skills", class_path_id=pk, **unlock)


def arm_enemy(tables: Tables, pk: int, rng: random.Random) -> None:
    """Give it stats, a second skill and a reward."""
    level = rng.randint(1, LEVELS)
    for stat_id, stat in enumerate(STATS, 1):
        value = 50 + level * _GAINS.get(stat, 0)
        add(tables, "objects_stats", object_id=pk, stat_id=stat_id, base_value=value, value=value)
    skill = rng.choice(tables["skills_skill_attack"])["skill_id"]
    add(tables, "objects_skills", object_id=pk, skill_id=skill, target_id=2)
    loot = {"item_id": rng.choice(tables["items_item"])["id"], "experience": 10 * level}
    add(tables, "rewards", object_id=pk, drop_rate=60, drop_quantity=1, has_drop_body=1, **loot)


def add_content(tables: Tables, rooms: int, rng: random.Random) -> None:
    for key in STATS:
        add(tables, "stats", key=key, label=key, description=key, base_value=100)
    for key in SLOTS:
        add(tables, "items_group", key=key, label=key.title(), files_name="slot.png")
    for number in range(ITEMS_PER_ROOM * rooms):
        _add_item(tables, number, rng)
    for number in range(SKILLS_PER_ROOM * rooms):
        _add_skill(tables, number, rng)
    for number in range(rooms // ROOMS_PER_CLASS):
        _add_class(tables, number)


def write_images(custom: Path, tables: Tables) -> None:
    """Every file that the rows imply. Each icon has a colour of its own."""
    named = {"items": "items_item", "actions/controls": "skills_skill"}
    images = {
        f"{to}/{row['key']}": (32, 32) for to, table in named.items() for row in tables[table]
    }
    images |= {f"sprites/{row['key']}": (156, 284) for row in tables["skills_class_path"]}
    images |= {"groups/slot": (32, 32), "actions/sprites/cast": (96, 32)}
    for number, (name, size) in enumerate(images.items()):
        (path := custom / f"{name}.png").parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", size, (*divmod(number, 256), 160)).save(path)
