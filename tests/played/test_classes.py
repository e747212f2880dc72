"""A class, a skill and a stat that were made on the panel's pages, in the real game."""

import json

from playwright.sync_api import expect

from reldens_admin.panel.links import list_url
from skills.models import ClassPath, Skill, Stat
from tests.support.games import shared
from tests.support.pages import submit
from tests.support.uploads import held, png


def add(client, model, query="", **values):
    assert submit(client, f"{list_url(model.table)}add/{query}", **values).status_code == 302
    return model.objects.get(key=values["key"])


def test_a_new_class_casts_a_new_skill_that_costs_a_new_stat(reldens, admin_client, game_database):
    add(admin_client, Stat, key="faith", base_value=12)
    animation = {
        "TOTAL_FORMS": 1,
        "0-key": "cast",
        "0-animationData": '{"enabled":true,"type":"spritesheet"}',
    }
    animation["0-image"] = held(admin_client, "any.png", png(size=(96, 32)))
    parts = {f"animations-{name}": value for name, value in animation.items()}
    parts |= {"owner_effects-0-property_key": "stats/faith", "owner_effects-0-value": 7}
    button = held(admin_client, "any.png", png(size=(48, 48)))
    values = {"key": "pray", "skillDelay": 100, "castTime": 300, "image": button}
    pray = add(admin_client, Skill, "?preset=heal", **values, **parts)
    cells = {
        1: {"title": ["", "Novice"], "skills": ["", str(pray.pk)]},
        2: {"experience": ["", "77"]},
    }
    sprite = held(
        admin_client, "any.png", shared("sample/assets/custom/sprites/warlock.png").read_bytes()
    )
    add(
        admin_client,
        ClassPath,
        key="monk",
        label="Monk",
        image=sprite,
        edits=json.dumps({"cells": cells}),
    )
    reldens.publish()
    faith = "SELECT value FROM players_stats WHERE stat_id = 11 ORDER BY player_id"
    assert game_database.query(faith) == ((12,),)

    player = reldens.join("reldens-town", player_class="Monk")
    page = player.page
    expect(page.locator(".class-path-label")).to_contain_text("Novice")
    expect(page.locator(".next-level-experience")).to_contain_text("77")
    expect(page.locator("img#pray")).to_have_js_property("naturalWidth", 48)
    assert page.evaluate("reldens.gameEngine.anims.get('pray_cast').frames.length") == 3
    own = "reldens.getActiveScene().player"
    page.evaluate(f"{own}.currentTarget = {{ id: {own}.playerId, type: 'pj' }}")
    for _ in range(2):  # The second time, the requirement is not met.
        page.locator("img#pray").click(delay=50)
        page.wait_for_timeout(1500)
    assert game_database.query(faith) == ((12,), (5,))
