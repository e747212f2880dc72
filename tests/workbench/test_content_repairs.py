"""Repairs of skills and levels, from the Problems page and beside a form."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from reldens_admin.panel.links import field_url, row_url
from reldens_admin.workbench.repairs import ADDRESS
from reldens_admin.workspace import reports
from reldens_admin.workspace.models import StoredProblem
from skills.models import Attack, Level, Skill
from tests.support.games import edit

pytestmark = pytest.mark.usefixtures("sample_game")


def problems(**lookups):
    reports.refresh_all()
    return list(StoredProblem.objects.filter(**lookups).order_by("pk"))


def repair(client, problem):
    url = reverse("workbench:repair", query={name: getattr(problem, name) for name in ADDRESS})
    assert client.get(url).status_code == 200
    assert client.post(url).status_code == 302


def test_the_samples_skills_can_be_repaired_one_problem_at_a_time(admin_client):
    for problem in problems(table__startswith="skills_"):
        assert admin_client.get(field_url(problem), follow=True).status_code == 200
        repair(admin_client, problem)
    assert problems(table__startswith="skills_") == []
    assert Attack.objects.get(skill__key="fireball").attackProperties == "stats/mAtk,stats/speed"
    condition = Skill.objects.get(key="heal").owner_conditions.get()
    assert (condition.property_key, condition.conditional, condition.value) == (
        "stats/mp",
        "ge",
        "2",
    )


def test_a_missing_first_level_is_added(admin_client):
    edit(Level.objects.get(level_set=2, key=1), key=3, required_experience=200)
    [problem] = problems(rule="level-one")
    repair(admin_client, problem)
    assert Level.objects.get(level_set=2, key=1).required_experience == 0
    assert problems(table__startswith="skills_levels") == []


def test_a_repair_beside_the_form_fills_in_a_list_of_stats(page):
    page.goto(row_url(Skill.table, 3))
    verdict = page.get_by_role("region", name="Verdict")
    page.locator("[name=skillDelay]").fill("4000")
    verdict.locator("button[data-repair]", has_text="stats/mAtk").click()
    expect(verdict).not_to_contain_text("mgk-atk")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("fireball")
    assert Attack.objects.get(skill=3).attackProperties == "stats/mAtk,stats/speed"
