"""Items, skills and levels as plain rows, for testing their rules with no database."""

from copy import deepcopy

from reldens_admin.engine.checks import check_records, record_rules
from reldens_admin.engine.content.relations import load
from reldens_admin.engine.problems import AddRow
from tests.support.fights import LISTS

ITEM, ITEM_EFFECT, DROP = "items_item", "items_item_modifiers", "drops_animations"
SKILL, ATTACK, PROJECTILE = "skills_skill", "skills_skill_attack", "skills_skill_physical_data"
COST, EFFECT = "skills_skill_owner_effects", "skills_skill_target_effects"
CONDITION, ANIMATION = "skills_skill_owner_conditions", "skills_skill_animations"
CLASS, UNLOCK = "skills_class_path", "skills_class_path_level_skills"
LEVEL_SET, LEVEL, GAIN = "skills_levels_set", "skills_levels", "skills_levels_modifiers"
LEVEL_UP, HELD = "skills_class_level_up_animations", "player_holdings"
EVENT, VIDEO = "rewards_events", "ads_event_video"
PLAYS = '{"enabled":true,"type":"spritesheet"}'
STATS = ("hp", "mp", "atk", "def", "aim", "dodge")
_RANGE = {"rangePropertyX": "state/x", "rangePropertyY": "state/y", "skillDelay": 500}


def change(path, operation, value, **columns):
    return {"property_key": f"stats/{path}", "operation": operation, "value": str(value), **columns}


def setting(path, value, value_type=1):
    return {"scope": "server", "path": f"enemies/{path}", "value": value, "type": value_type}


#: A game with no problem. A row's id is its place, from 1, and its other columns are NULL.
SOUND = {
    "config": [setting("default/skillKey", "slash")],
    "rooms": [{"name": "town"}, {"name": "cellar"}],
    "stats": [{"key": key, "base_value": 50} for key in STATS],
    ITEM: [{"key": "coin", "type": 3}, {"key": "sword", "type": 1}, {"key": "potion", "type": 5}],
    ITEM_EFFECT: [
        change("atk", 1, 5, item_id=2),
        change("hp", 1, 20, item_id=3, maxProperty="statsBase/hp"),
    ],
    DROP: [{"item_id": 2}],
    SKILL: [{"key": "slash", "type": 2, **_RANGE}, {"key": "mend", "type": 3, **_RANGE}],
    ATTACK: [{"skill_id": 1, "affectedProperty": "stats/hp", "hitDamage": 5, **LISTS}],
    COST: [change("mp", 2, 5, skill_id=2)],
    CONDITION: [change("mp", None, 5, skill_id=2, conditional="ge")],
    EFFECT: [change("hp", 1, 10, skill_id=2)],
    ANIMATION: [{"skill_id": 2, "key": "cast", "animationData": PLAYS}],
    LEVEL_UP: [{"animationData": PLAYS}],
    CLASS: [{"key": "knight", "levels_set_id": 1, "enabled": 1}],
    LEVEL_SET: [{"autoFillRanges": 1}],
    LEVEL: [
        {"level_set_id": 1, "key": key, "required_experience": experience}
        for key, experience in ((1, 0), (2, 100), (4, 300))
    ],
    GAIN: [change("atk", 1, 2, level_id=2)],
    UNLOCK: [{"class_path_id": 1, "level_id": 1, "skill_id": pk} for pk in (1, 2)],
    "objects": [{"room_id": 1, "object_class_key": "wolf", "class_type": 4}],
    "objects_stats": [{"object_id": 1, "stat_id": pk, "value": 50} for pk in range(1, 7)],
    "rewards": [{"object_id": 1, "item_id": 1, "drop_rate": 100, "drop_quantity": 3}],
    EVENT: [{"label": "Daily", "handler_key": "login", "event_data": '{"action":"dailyLogin"}'}],
    VIDEO: [{"event_data": '{"rewardItemKey":"coin","rewardItemQty":5}'}],
    "audio": [{"audio_key": "town", "room_id": 1, "category_id": 1}],
    "features": [{"code": "rewards", "is_enabled": 1}, {"code": "teams", "is_enabled": 1}],
    "locale": [{"locale": "en_US"}, {"locale": "es_AR"}],
    "snippets": [{"locale_id": 1}],
}


class PlainRows:
    """A game that differs from the sound one. Call it for its problems."""

    def __init__(self):
        self.tables = {
            table: {pk: {"id": pk, **row} for pk, row in enumerate(rows, 1)}
            for table, rows in SOUND.items()
        }

    def put(self, table, pk=None, /, **values):
        """A copy with these values in one row, which is a new one if no id is given."""
        other = deepcopy(self)
        rows = other.tables.setdefault(table, {})
        pk = pk or max(rows, default=0) + 1
        rows[pk] = rows.get(pk, {"id": pk}) | values
        return other

    def without(self, table, *ids):
        other = deepcopy(self)
        other.tables[table] = {pk: r for pk, r in self.tables[table].items() if pk not in ids}
        return other

    def repaired(self, problem):
        if isinstance(repair := problem.repair, AddRow):
            return self.put(repair.table, **dict(repair.row))
        return self.put(problem.table, problem.row_id, **{repair.column: repair.value})

    def rows(self, table, columns, where):
        return [
            tuple(map(row.get, columns))
            for row in self.tables.get(table, {}).values()
            if all(row.get(column) in values for column, values in where.items())
        ]

    def distinct(self, table, columns):
        return set(self.rows(table, columns, {}))

    def value_of(self, fact):
        return fact.value(self, self.value_of)

    def __call__(self):
        found = (
            check_records(load(kind, self), rules, self.value_of)
            for kind, rules in record_rules().items()
        )
        return [problem for by_id in found for problems in by_id.values() for problem in problems]


GAME = PlainRows()
put = GAME.put
