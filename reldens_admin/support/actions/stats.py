"""A player's stats, between their rows and the engine's arithmetic. And healing."""

from reldens_admin.engine.combat.enemies import CombatSettings
from reldens_admin.engine.combat.modifiers import Stats
from reldens_admin.engine.combat.numbers import round_half_up
from reldens_admin.engine.stat_paths import paths_of
from reldens_admin.support.actions.kind import Case, Kind, Plan
from reldens_admin.support.actions.rows import STATS, GameRows, RowChange
from reldens_admin.support.reading.people import Person
from reldens_admin.support.reading.progress import read_stats
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.errors import UserError

#: The columns are unsigned integers.
HIGHEST = 2**32 - 1
#: In the order of `paths_of`.
_COLUMNS = ("value", "base_value")


def life_path(case: Case) -> str:
    return CombatSettings.read(case.login.game.config).life


def _stored(value: float, label: str) -> int:
    if not value <= HIGHEST:  # True of NaN too.
        raise UserError(f"{label} would become {value:g}, which the game cannot store.")
    return int(round_half_up(max(value, 0)))


def _text(row: Row) -> str:
    return f"{row['value']:,} (base {row['base_value']:,})"


class Sheet:
    """The stats that a player has a row for."""

    def __init__(self, rows: GameRows, person: Person) -> None:
        self.person = person
        names = {pk: rest for pk, *rest in rows.rows("stats", ["id", "key", "label"], {})}
        held = rows.to_change(STATS, ["stat_id", *_COLUMNS], player_id=[person.id])
        self._rows = [
            (pk, *names[row["stat_id"]], {column: row[column] for column in _COLUMNS})
            for pk, row in held.items()
            if row["stat_id"] in names
        ]
        self.stats: Stats = {
            path: float(row[column])
            for _, key, _, row in self._rows
            for path, column in zip(paths_of(key), _COLUMNS, strict=True)
        }

    def changes(self, stats: Stats) -> list[RowChange]:
        found = []
        for pk, key, label, old in self._rows:
            values = (_stored(stats[path], label) for path in paths_of(key))
            if (new := dict(zip(_COLUMNS, values, strict=True))) != old:
                words = (label or key, _text(old), _text(new))
                found.append(RowChange(STATS, pk, old, new, self.person.id, *words))
        return found


class Heal(Kind):
    """Fills life, and every other stat that the game shows against its base."""

    slug, title = "heal", "Heal"

    def plan(self, rows: GameRows) -> Plan:
        person, life = self.case.person, life_path(self.case)
        sheet = Sheet(rows, person)
        stats = dict(sheet.stats)
        for stat in read_stats(rows.database, person):
            current, base = paths_of(stat.key)
            if current in stats and (stat.is_gauge or current == life):
                stats[current] = max(stats[current], stats[base])
        if not (changes := sheet.changes(stats)):
            raise UserError(f"{person} has nothing to heal.")
        return Plan(f"Heal {person}", changes)
