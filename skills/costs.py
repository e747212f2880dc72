"""Keeping requirements in step with costs, so that nobody pays what they do not have."""

from collections.abc import Iterable, Mapping

from reldens_admin.engine import js
from reldens_admin.engine.combat.costs import costs
from reldens_admin.engine.content.relations import load
from reldens_admin.engine.content.skills import OwnerEffect
from reldens_admin.engine.stat_paths import stat_key
from reldens_admin.workspace.actions import current_draft
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.source import StoredRows
from skills.models import OwnerCondition, Skill


def _costs(skill: Skill, changes: Iterable[Change]) -> Mapping[str, str]:
    found = costs(load(OwnerEffect, StoredRows(changes), skill_id=[skill.pk]))
    return {path: js.show(cost) for path, cost in found.items()}


def _set(requirement: OwnerCondition, cost: str | None) -> None:
    if cost:
        requirement.value = cost
        requirement.save()
    else:
        requirement.delete()


def follow_costs(skill: Skill) -> None:
    """After the open action has edited its costs: a new one gets a requirement, and one that asked
    for exactly the old cost changes or goes with it. A requirement edited beside it is left alone.
    """
    changes = current_draft().changes
    if not any(change.table == OwnerEffect.table for change in changes):
        return
    old, new = _costs(skill, map(Change.reversed, changes)), _costs(skill, ())
    edited = {r["property_key"] for c in changes if c.table == OwnerCondition.table for r in c.rows}
    conditions = {row.property_key: row for row in skill.owner_conditions.all()}
    for path in sorted({*old, *new} - edited):
        row, cost = conditions.get(path), new.get(path)
        if cost == old.get(path):
            continue
        if row is None and cost:
            values = {"key": stat_key(path), "conditional": "ge", "value": cost}
            skill.owner_conditions.create(property_key=path, **values)
        elif row and (row.conditional, row.value) == ("ge", old.get(path)):
            _set(row, cost)
