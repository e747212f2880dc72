"""An edit checks only the items, skills and levels that it can affect, and misses none."""

import random
from collections import Counter

import pytest
from django.db import models

from reldens_admin.engine.content.relations import tables_of
from reldens_admin.engine.problems import RULES, Subject
from reldens_admin.workspace import copies, record_checks, reports
from reldens_admin.workspace.actions import action, apply
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.checks import ChangeCheck
from reldens_admin.workspace.errors import Refused
from reldens_admin.workspace.models import GameFile, StoredProblem, Workspace
from reldens_admin.workspace.record_checks import KINDS, Judge
from reldens_admin.workspace.table_checks import check_table
from reldens_admin.workspace.tables import content_tables
from skills.models import ClassPath, Skill, Stat
from tests.support.games import edit

TEXTS = ["", "stats/hp", "stats/luck", "statsBase/mDef", "5%", "0", "teams", "{}", "coins"]
RECORD_RULES = {rule.id for rule in RULES.values() if rule.subject is Subject.RECORD}


def afresh():
    record_checks._stored_fact.cache_clear()
    return Judge(Workspace.load()).check_all()


def row_of(table, pk):
    return content_tables()[table].objects.get(pk=pk)


def random_change(rng, tables):
    model = content_tables()[rng.choice(tables)]
    pk, row = rng.choice(list(model.rows().items()))
    if rng.random() < 0.1:
        return Change(model.table, pk, row, None) if model.objects.count() > 1 else None
    after = dict(row)
    for column, field in rng.sample(list(model.columns().items())[1:], 2):
        is_text = isinstance(row[column], str) or isinstance(field, models.TextField)
        if is_text or isinstance(row[column], int):
            after[column] = rng.choice(TEXTS) if is_text else rng.randint(0, 7)
    if rng.random() < 0.2:
        pk = model.objects.latest("pk").pk + 1
        return Change(model.table, pk, None, after | {"id": pk})
    return Change(model.table, pk, row, after)


def places(problems):
    return Counter((problem.table, problem.row_id, problem.message) for problem in problems)


def identities(problems):
    return {problem.identity for problem in problems if problem.rule in RECORD_RULES}


def test_checks_and_reports_agree_with_a_check_of_everything(sample_game):
    rng, seen = random.Random(1), set()
    read = sorted(set().union(*map(tables_of, KINDS.values())) - {"objects"} | {"config", "stats"})
    tables = [table for table in read if content_tables()[table].objects.exists()]
    before = afresh()
    for change in filter(
        None,
        (random_change(rng, tables) for _ in range(60)),
    ):
        reports.refresh_game()
        unsaved = ChangeCheck([change])
        try:
            with action("Edit", author="test", guarded=False):
                apply([change])
        except Refused:  # Its key is taken.
            continue
        saved = ChangeCheck([change])
        reports.refresh_game()
        stored = StoredProblem.objects.filter(report__in=[*KINDS, *tables])
        after = afresh()
        linked = [problem for table in tables for problem in check_table(table, Workspace.load())]
        assert places(stored) == places(after + linked), change
        for check in (unsaved, saved):
            assert identities(check.introduced) == identities(after) - identities(before), change
            assert identities(check.resolved) == identities(before) - identities(after), change
        before = after
        seen |= {problem.rule for problem in after}
    assert len(seen) > 10


@pytest.mark.parametrize(
    ("table", "pk", "values", "reached"),
    [
        ("items_item", 4, {"label": "Hatchet"}, {}),
        ("items_item_modifiers", 1, {"value": "6"}, {"Item": {4}}),
        ("skills_skill_attack", 1, {"hitDamage": 9}, {"WholeSkill": {1}, "SoftenedAttack": {1}}),
        ("skills_levels_modifiers", 1, {"value": "11"}, {"WholeLevelSet": {1}}),
        ("stats", 1, {"description": "Life"}, {}),
    ],
)
def test_an_edit_reaches_only_what_reads_it(sample_game, table, pk, values, reached):
    row = row_of(table, pk).to_row()
    check = record_checks.RecordCheck([Change(table, pk, row, row | values)], Workspace.load())
    reaches = list(check.reaches())
    assert {each.kind.__name__: each.ids for each in reaches if each.ids} == reached
    assert not any(each.rules for each in reaches)


@pytest.mark.parametrize(
    ("table", "pk", "values", "message"),
    [
        ("items_item_modifiers", 2, {"property_key": "stats/HP"}, "stops the server"),
        ("skills_class_path", 1, {"enabled": 0}, "1 player has the class journeyman"),
        ("skills_levels", 4, {"key": 9}, "1 player has level 10 of journeyman"),
        ("config", 315, {"value": "bite"}, "never attacks"),
    ],
)
def test_an_error_blocks_a_save(sample_game, table, pk, values, message):
    with pytest.raises(Refused, match=message), action("Edit", author="test"):
        edit(row_of(table, pk), **values)


def test_an_old_error_blocks_neither_an_edit_nor_a_copy(sample_game):
    with action("Edit", author="test"):
        edit(row_of("skills_skill_attack", 3), hitDamage=8)
        copies.duplicate(Skill.objects.get(key="fireball"))
    assert Counter(problem.rule for problem in afresh())["combat-path"] == 4


def test_a_renamed_or_a_new_stat_brings_no_problem(sample_game):
    before = identities(afresh())
    with action("Edit", author="test"):
        edit(Stat.objects.get(key="def"), key="armour")
        edit(Stat(key="luck", base_value=1))
        edit(ClassPath.objects.get(key="warlock"), enabled=0)
    assert identities(afresh()) == before


def test_a_file_that_comes_or_goes_mends_the_report_of_what_names_it(sample_game):
    def missing():
        reports.refresh_game()
        return set(
            StoredProblem.objects.filter(rule="file-missing", table="items_item").values_list(
                "row_id", flat=True
            )
        )

    assert missing() == {3, 6}
    edit(
        GameFile.objects.get(path="custom/sprites/axe.png"),
        path="custom/sprites/heal_potion_20.png",
    )
    assert missing() == {4, 6}


def test_nothing_is_judged_by_a_table_that_waits_for_a_pull(sample_game):
    workspace = Workspace.load()
    workspace.pulled_tables.remove("skills_skill_owner_conditions")
    rules = {problem.rule for problem in Judge(workspace).check_all()}
    assert rules == {"audio-silent", "equip-drift"}
