"""Plain rows for testing the arithmetic of fights with no database."""

from reldens_admin.engine.combat.damage import hit
from reldens_admin.engine.combat.modifiers import full_stats
from reldens_admin.engine.content.classes import Level, LevelModifier
from reldens_admin.engine.content.relations import columns_of
from reldens_admin.engine.content.skills import Attack, Skill

LIFE = "stats/hp"
EVEN = {"hp": 100, "atk": 100, "def": 100, "aim": 100, "dodge": 100}
LISTS = {
    "attackProperties": "stats/atk",
    "defenseProperties": "stats/def",
    "aimProperties": "stats/aim",
    "dodgeProperties": "stats/dodge",
}


def make(cls, **values):
    """A row whose other columns are NULL. Values that are not its columns are ignored."""
    return cls(**{column: values.get(column) for column in columns_of(cls)})


def modifier(operation, value, path="stats/atk", cls=LevelModifier, **columns):
    return make(cls, property_key=path, operation=operation, value=str(value), **columns)


def level(key, experience, *modifiers):
    return Level(key, key, experience, 1, modifiers=list(modifiers))


def strike(**values):
    """One hit. The values are columns of the skill or of its attack, and both sides' stats."""
    values = {"type": 2, "hitDamage": 10, "affectedProperty": LIFE} | LISTS | EVEN | values
    skill = make(Skill, **values)
    skill.attack = make(Attack, **values)
    stats = full_stats({key: values[key] for key in EVEN})
    return hit(skill, stats, stats, LIFE)
