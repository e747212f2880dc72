"""The grid of levels on a class's page. The sample's classes have levels 1, 2, 5 and 10."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from reldens_admin.engine.combat.levels import progression
from reldens_admin.panel.links import list_url, row_url
from reldens_admin.sync import pending
from reldens_admin.sync.export import pending_sql
from reldens_admin.workspace.models import Action
from reldens_admin.workspace.undo import undo
from skills.grid.sheet import Sheet
from skills.models import ClassPath, Level, LevelModifier, LevelModifierCondition, LevelSet
from tests.support.games import edit
from tests.support.pages import read_form, submit, text_of
from tests.support.people import client_with
from tests.sync.helpers import in_game, in_workspace

pytestmark = pytest.mark.usefixtures("sample_game")
SORCERER = row_url(ClassPath.table, 2)


def typed(cells, **more):
    return json.dumps({"cells": cells} | more)


def sheet(pk=2):
    return Sheet.load(pk, ClassPath.objects.get(pk=pk).levels_set_id)


def climb(pk=2):
    steps = progression(sheet(pk).for_engine(), {"stats/hp": 100, "statsBase/hp": 100})
    return [(step.experience, stats["stats/hp"], stats["statsBase/hp"]) for step, stats in steps]


def redraw(client, edits="", **tool):
    data = {"edits": edits, "player_class": 2, "levels_set": 2} | tool
    url = reverse("admin:skills_classpath_grid")
    return client.post(url, data, headers={"Accept": "application/json"}).json()


def fill(client, formula, last, column="experience", edits=""):
    return redraw(client, edits, column=column, first=2, last=last, formula=formula)


def test_only_the_cells_that_were_typed_in_change(admin_client):
    cells = {5: {"experience": ["338", "400"], "gain:hp": ["+20", "5%"], "gain:mp": ["+20", "20"]}}
    assert submit(admin_client, SORCERER, edits=typed(cells)).status_code == 302
    assert sorted(change.columns for change in pending.changes()) == [
        ["operation", "value"],
        ["operation", "value"],
        ["required_experience"],
    ]


def test_a_new_gain_raises_the_stat_and_its_maximum_and_an_empty_cell_takes_both(admin_client):
    submit(
        admin_client, SORCERER, edits=typed({2: {"gain:aim": ["", "3"], "gain:hp": ["+10", ""]}})
    )
    paths = set(LevelModifier.objects.filter(level=6).values_list("property_key", flat=True))
    assert {path for path in paths if "aim" in path or "hp" in path} == {
        "stats/aim",
        "statsBase/aim",
    }


def test_a_title_in_a_filled_level_leaves_the_curve_and_the_stats_as_they_were(admin_client):
    before = climb()
    submit(admin_client, SORCERER, edits=typed({7: {"title": ["", "Adept"], "skills": ["", "2"]}}))
    line = sheet().lines[7]
    assert (line.text("title"), line.skill_ids, line.text("gain:hp")) == ("Adept", [2], "+20")
    assert climb() == before


def test_a_formula_fills_a_hundred_levels_as_one_action_of_few_queries(admin_client):
    edits = fill(admin_client, "previous + 50 * level", 100)["edits"]
    assert pending.changes() == []
    data = read_form(admin_client, SORCERER) | {"edits": edits}
    with CaptureQueriesContext(connection) as queries:
        assert admin_client.post(SORCERER, data).status_code == 302
    assert len(queries) < 200
    assert climb()[-1] == (50 * (5050 - 1), 280 + 90 * 50, 280 + 90 * 50)
    undo(Action.objects.get(), author="test")
    assert pending.changes() == []


def test_a_formula_fills_gains_too(admin_client):
    edits = fill(admin_client, "level % 2", 4, "gain:hp")["edits"]
    submit(admin_client, SORCERER, edits=edits)
    assert [hp for _, hp, _ in climb()[:5]] == [100, 100, 101, 101, 121]


@pytest.mark.parametrize(
    ("formula", "last", "complaint"),
    [
        ("10 ^ level", 30, "1e+16 at level 16"),
        ("5 - level", 9, "-1 at level 6"),
        ("level", 1001, "To level: Ensure"),
        ("level", 1, "below the first"),
        ("levle", 5, "cannot hold"),
    ],
)
def test_a_formula_that_does_not_fit_says_why(admin_client, formula, last, complaint):
    assert complaint in fill(admin_client, formula, last)["error"]


def test_removing_a_level_takes_all_that_hangs_on_it(admin_client):
    gain = LevelModifier.objects.filter(level=7).first()
    edit(LevelModifierCondition(levels_modifier=gain, key="k", property_key="stats/hp"))
    submit(admin_client, SORCERER, edits=redraw(admin_client, remove=5)["edits"])
    assert sorted(sheet().lines) == [1, 2, 10]
    assert not LevelModifierCondition.objects.exists()


@pytest.mark.parametrize(
    ("edits", "complaint"),
    [
        (typed({2: {"experience": ["100", "lots"]}}), "Level 2, Experience: Write a whole number"),
        (typed({2: {"gain:hp": ["+10", "5 hp"]}}), "Level 2, HP: Write a gain"),
        (typed({2: {"gain:gone": ["", "5"]}}), "This stat no longer exists"),
        (typed({2: {"skills": ["", "99"]}}), "no longer exists"),
        (typed({2: {"title": ["", "x" * 256]}}), "at most 255"),
        (typed({10**30: {"title": ["", "Far"]}}), "Levels go from 1 to 1,000"),
        (typed({2: {"title": ["", 5]}}), "damaged"),
        (typed({}, stats=[[]]), "damaged"),
        ("[", "damaged"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_saved(admin_client, edits, complaint):
    assert complaint in text_of(submit(admin_client, SORCERER, edits=edits, label="Mage"))
    assert pending.changes() == []


def test_somebody_elses_edit_of_the_same_cell_is_shown_before_it_is_written_over(admin_client):
    edit(Level.objects.get(pk=6), required_experience=120)
    edit(Level.objects.get(pk=8), required_experience=3000)
    page = submit(admin_client, SORCERER, edits=typed({2: {"experience": ["100", "90"]}}))
    assert "from “100” to “120”" in text_of(page)
    submit(admin_client, SORCERER, edits=page.context["adminform"].form["edits"].value())
    assert (sheet().lines[2].experience, sheet().lines[10].experience) == (90, 3000)


def test_gains_that_one_cell_cannot_say_lead_to_the_levels_page(admin_client):
    edit(LevelModifier.objects.get(level=6, property_key="stats/hp"), value="7")
    assert f'<a href="{row_url(Level.table, 6)}">mixed</a>' in admin_client.get(SORCERER).text
    page = submit(admin_client, SORCERER, edits=typed({2: {"gain:hp": ["+10", "1"]}}))
    assert "cannot be changed in the grid" in text_of(page)


def test_the_problems_of_its_levels_are_the_classs_own(admin_client):
    edit(LevelSet.objects.get(pk=2), autoFillRanges=0)
    assert [problem.rule for problem in admin_client.get(SORCERER).context["side"].stored] == [
        "level-gap"
    ]
    live = submit(admin_client, SORCERER, label="Mage", _dry_run=1).context["side"].live
    assert [(item.problem.rule, item.blocks) for item in live] == [("level-gap", False)]
    submit(admin_client, SORCERER, edits=typed({}, fills_gaps=True))
    assert admin_client.get(SORCERER).context["side"].stored == []


def test_a_level_that_a_player_is_at_cannot_be_removed(admin_client):
    page = submit(
        admin_client, row_url(ClassPath.table, 1), edits=typed({10: {"kept": ["yes", ""]}})
    )
    assert "1 player has level 10" in text_of(page)
    assert pending.changes() == []


def test_a_new_class_gets_a_set_of_its_own_which_goes_with_it(admin_client):
    submit(admin_client, f"{list_url(ClassPath.table)}add/", key="bard")
    bard = ClassPath.objects.get(key="bard")
    assert (bard.levels_set.key, climb(bard.pk)) == ("bard", [(0, 100, 100)])
    admin_client.post(f"{list_url(ClassPath.table)}{bard.pk}/delete/", {"post": "yes"})
    assert pending.changes() == []


def test_a_class_that_joins_another_set_keeps_its_skills_and_is_told_of_the_other(admin_client):
    skills = {number: line.skill_ids for number, line in sheet().lines.items()}
    submit(admin_client, SORCERER, levels_set=3)
    assert {number: line.skill_ids for number, line in sheet().lines.items()} == skills
    assert not LevelSet.objects.get(pk=2).levels.filter(unlocks__isnull=False).exists()
    assert "Warlock has the same set" in text_of(admin_client.get(SORCERER))


def test_a_copy_has_levels_of_its_own(admin_client):
    data = {"action": "duplicate_selected", "_selected_action": [2]}
    admin_client.post(list_url(ClassPath.table), data)
    copy = ClassPath.objects.get(key="sorcerer_copy")
    assert climb(copy.pk) == climb()
    assert {row.level.level_set.key for row in copy.unlocks.all()} == {"sorcerer_copy"}


def test_the_grid_needs_the_permissions_of_the_rows_that_it_writes():
    client = client_with("view_classpath", "change_classpath")
    page = submit(client, SORCERER, edits=typed({2: {"experience": ["100", "90"]}}))
    assert page.status_code == 403
    assert pending.changes() == []
    assert "<fieldset disabled>" in client_with("view_classpath").get(SORCERER).text


def test_a_reworked_class_reaches_the_game_and_comes_back(admin_client, game_database):
    before = in_game(game_database)
    edits = fill(admin_client, "previous + 70", 30, edits=redraw(admin_client, remove=10)["edits"])
    edits = redraw(admin_client, edits["edits"], remove=5)["edits"]
    assert submit(admin_client, SORCERER, edits=edits).status_code == 302
    game_database.load(pending_sql())
    assert in_game(game_database) == in_workspace() != before
    game_database.load(pending_sql(down=True))
    assert in_game(game_database) == before
