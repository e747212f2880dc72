import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from items.models import Item
from objects.models import GameObject, ObjectStat, Reward
from reldens_admin.panel.links import list_url, row_url
from reldens_admin.workbench.balance import heat_map
from reldens_admin.workspace.models import Action
from skills.models import Attack, Skill, TargetEffect
from tests.support.games import edit
from tests.support.pages import text_of

ENEMY, WARRIOR, AXE, ATTACK_SHORT, HEAL = 6, 5, 4, 2, 4
FIGHT = {"class": WARRIOR, "enemy": ENEMY}


@pytest.fixture
def even_fight(sample_game):
    """At level 1, attack equals defence. So a hit does 100, and the enemy has 1,000 life."""
    edit(Attack.objects.get(skill=ATTACK_SHORT), hitDamage=100)
    for key, value in {"def": 150, "hp": 1000}.items():
        edit(ObjectStat.objects.get(object=ENEMY, stat__key=key), value=value)


def shown(client, name, **query):
    response = client.get(reverse(f"balance:{name}"), query)
    assert response.status_code == 200
    return text_of(response)


@pytest.mark.parametrize(
    ("show", "cells"),
    [("dealt", "10 100 dmg 10 105 dmg"), ("taken", "100 1 dmg"), ("kills", "20 100 XP 10 50 XP")],
)
def test_the_heat_map_shows_each_measure_with_the_loot(even_fight, admin_client, show, cells):
    edit(Reward.objects.get(object=ENEMY), drop_rate=49)
    text = shown(admin_client, "map", show=show, q="ENEMY_1", **FIGHT)
    text = re.sub(r"(dmg|XP|warrior)(?=\d)", r"\1 ", text)
    assert f"1,000 life, in reldens-forest Each kill: 5 XP, 1.5 branch warrior {cells}" in text


def test_a_large_game_comes_a_page_and_some_levels_at_a_time(
    sample_game, admin_client, monkeypatch
):
    monkeypatch.setattr(heat_map, "MAX_COLUMNS", 4)
    monkeypatch.setattr(heat_map, "LINES_PER_PAGE", 20)
    found = admin_client.get(reverse("balance:map"), {"page": 2}).context["map"]
    assert (found.levels, len(found.groups)) == ([1, 4, 7, 10], 2)
    found = admin_client.get(reverse("balance:map"), {"from": 8, "room": 5}).context["map"]
    assert (found.levels, [group.room for group in found.groups]) == (
        [8, 9, 10],
        ["reldens-forest"] * 2,
    )


def test_a_fight_lists_every_skill_of_both_sides(even_fight, admin_client):
    response = admin_client.get(reverse("balance:fight"), FIGHT | {"level": 1, "wear": AXE})
    blows = [
        [(b.skill, b.damage, b.critical) for b in side] for _, side in response.context["sides"]
    ]
    assert blows == [
        [("attackShort", "103 dmg", "206 dmg, 10% of hits")],
        [
            ("attackShort", "1 dmg", "2 dmg, 10% of hits"),
            ("attackBullet", "1 dmg", "2 dmg, 10% of hits"),
        ],
    ]


@pytest.mark.parametrize(
    ("table", "pk", "words"),
    [
        ("objects", ENEMY, "warrior 1 10 100 dmg 100 1 dmg 10"),
        ("skills_class_path", WARRIOR, "warrior 1 10 100 dmg 100 1 dmg 10"),
        ("skills_skill", 1, "warrior 1 334 3 dmg"),
        ("skills_skill", HEAL, "does no damage"),
        ("items_item", AXE, "warrior 1 10 100 dmg 103 dmg"),
        ("items_item", 1, "Only an item that is worn or used"),
        ("items_item", "", "As you fill in the form"),
    ],
)
def test_each_kind_of_row_has_its_card(even_fight, admin_client, table, pk, words):
    text = shown(admin_client, "card", table=table, id=pk, **FIGHT)
    assert words in text
    assert "Reldens 39.8" in text
    form = admin_client.get(row_url(table, pk) if pk else f"{list_url(table)}add/")
    assert f"?table={table}&amp;id={pk}" in form.text


def test_an_effect_that_takes_life_is_a_hit(even_fight, admin_client):
    edit(TargetEffect.objects.get(skill=HEAL), operation_id=2)
    text = shown(admin_client, "card", table=Skill.table, id=HEAL, **FIGHT)
    assert "warrior 1 100 10 dmg never no attack" in text


def test_an_object_that_is_no_enemy_has_no_card(sample_game, admin_client):
    assert shown(admin_client, "card", table=GameObject.table, id=1) == ""


@pytest.mark.parametrize("name", ["map", "fight", "card"])
@pytest.mark.parametrize("value", ["", "x", "-1", "0", "²", "9" * 5000], ids=lambda v: v[:3])
def test_a_choice_that_names_nothing_does_no_harm(sample_game, admin_client, name, value):
    names = ("class", "enemy", "level", "wear", "from", "to", "room", "page", "show", "id")
    shown(admin_client, name, table=Item.table, **dict.fromkeys(names, value))


@pytest.mark.parametrize("name", ["map", "fight"])
def test_a_game_with_no_fights_says_what_one_takes(admin_client, name):
    assert "A fight takes a class with levels" in shown(admin_client, name)


def test_the_card_follows_typing_and_choices_and_saves_nothing(even_fight, page):
    actions = Action.objects.count()
    page.goto(row_url(Skill.table, ATTACK_SHORT))
    card = page.get_by_role("region", name="Balance")
    first = card.locator("td").first
    card.get_by_label("Against").select_option(label="enemy_1")
    expect(first).to_have_text("10 100 dmg")
    page.locator("[name$='-0-hitDamage']").fill("200")
    expect(first).to_have_text("5 200 dmg")
    card.get_by_text("Equipment").click()
    card.get_by_label("Weapon").select_option(label="axe")
    expect(first).to_have_text("5 205 dmg")
    assert (Action.objects.count(), Attack.objects.get(skill=ATTACK_SHORT).hitDamage) == (
        actions,
        100,
    )
