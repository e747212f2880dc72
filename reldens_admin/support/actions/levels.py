"""Granting experience, and setting a level."""

from django import forms

from reldens_admin.engine.combat import levels
from reldens_admin.engine.content.classes import ClassName, LevelSet
from reldens_admin.engine.content.modifiers import Stat
from reldens_admin.engine.content.relations import load
from reldens_admin.support.actions.kind import Kind, Plan
from reldens_admin.support.actions.rows import PROGRESS, GameRows, RowChange
from reldens_admin.support.actions.stats import Sheet, life_path
from reldens_admin.support.reading.people import Person
from reldens_admin.workspace.errors import UserError

#: JavaScript counts exactly no further.
MOST_EXPERIENCE = 2**53 - 1


class Career:
    """A player's level and experience, with the levels of their class."""

    def __init__(self, rows: GameRows, person: Person) -> None:
        columns = ("class_path_id", "currentLevel", "currentExp")
        if not (found := rows.to_change(PROGRESS, columns, owner_id=[person.id])):
            raise UserError(f"{person} has no class, and so no level.")
        self.person, self.row_id = person, min(found)
        self.row = found[self.row_id]
        self.level, self.experience = self.row["currentLevel"], self.row["currentExp"]
        classes = load(ClassName, rows, id=[self.row["class_path_id"]])
        sets = load(LevelSet, rows, id=[each.levels_set_id for each in classes])
        if not (sets and sets[0].levels):
            raise UserError(f"The class of {person} has no levels.")
        self.level_set = sets[0]
        self.steps = levels.curve(self.level_set.levels, bool(self.level_set.autoFillRanges))

    def change(self, level: int, experience: int) -> RowChange:
        if experience > MOST_EXPERIENCE:
            raise UserError("That is more experience than the game can count.")
        new = self.row | {"currentLevel": level, "currentExp": experience}
        sides = (f"{r['currentLevel']} ({r['currentExp']:,} experience)" for r in (self.row, new))
        return RowChange(PROGRESS, self.row_id, self.row, new, self.person.id, "Level", *sides)


class GrantExperience(Kind):
    slug, title = "experience", "Grant experience"

    amount = forms.IntegerField(label="Experience", min_value=1, max_value=MOST_EXPERIENCE)

    def plan(self, rows: GameRows) -> Plan:
        person, amount = self.case.person, self.cleaned_data["amount"]
        career, sheet = Career(rows, person), Sheet(rows, person)
        total = career.experience + amount
        level = levels.earned(career.steps, career.level, total)
        stats = levels.climbed(sheet.stats, career.steps, career.level, level)
        rise = f", up to level {level}" if level != career.level else ""
        plan = Plan(f"Grant {amount:,} experience to {person}{rise}")
        plan.changes = [career.change(level, total), *sheet.changes(stats)]
        if all(step.level != level for step in career.steps):
            plan.notes.append(f"The class has no level {level}, so the game raises it no further.")
        return plan


class SetLevel(Kind):
    slug, title = "level", "Set the level"

    level = forms.TypedChoiceField(coerce=int)

    def prepare(self, rows: GameRows) -> None:
        career = Career(rows, self.case.person)
        self.initial["level"] = career.level
        steps = (s for s in career.steps if s.level > 0 and s.experience <= MOST_EXPERIENCE)
        self.offer(
            "level", [(s.level, f"{s.level} ({s.experience:,.0f} experience)") for s in steps]
        )

    def plan(self, rows: GameRows) -> Plan:
        person, level = self.case.person, self.cleaned_data["level"]
        career, sheet = Career(rows, person), Sheet(rows, person)
        if level == career.level:
            raise UserError(f"{person} is at level {level} already.")
        if (step := next((step for step in career.steps if step.level == level), None)) is None:
            raise UserError(f"The class no longer has a level {level}.")
        plan = Plan(f"Set the level of {person} from {career.level} to {level}")
        if level > career.level:
            stats = levels.climbed(sheet.stats, career.steps, career.level, level)
        else:
            start = levels.starting_stats(load(Stat, rows))
            stats = dict(levels.descended(sheet.stats, career.steps, start, career.level, level))
            if sheet.stats.get(life := life_path(self.case)):
                stats[life] = max(stats[life], 1)
            plan.notes.append("The stats lose what those levels give. Life stays above 0.")
        plan.changes = [career.change(level, int(step.experience)), *sheet.changes(stats)]
        return plan
