import json

import pytest

from reldens_admin.panel.links import list_url, row_url
from reldens_admin.sync import pending
from reldens_admin.workspace import lint, loader
from reldens_admin.workspace.models import GameFile
from skills.models import ClassPath, LevelUpAnimation, OwnerCondition, Skill, SkillAnimation, Stat
from skills.presets import PRESETS
from tests.support.games import edit
from tests.support.pages import field_errors, read_form, submit, text_of
from tests.support.people import client_with
from tests.support.uploads import held, png

pytestmark = pytest.mark.usefixtures("sample_game")
ADD = f"{list_url(Skill.table)}add/"
JAB, FIREBALL, HEAL = (row_url(Skill.table, pk) for pk in (2, 3, 4))


def image(client, width=96, height=32):
    return held(client, "any.png", png(size=(width, height)))


def new_files():
    return {c.after["path"].removeprefix("custom/") for c in pending.changes() if "path" in c.after}


def requirements(skill):
    return list(OwnerCondition.objects.filter(skill=skill).values_list("property_key", "value"))


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_needs_only_a_key(admin_client, preset):
    before = lint.all_problems(loader.load_game())
    assert submit(admin_client, f"{ADD}?preset={preset}", key="new").status_code == 302
    skill = Skill.objects.get(key="new")
    assert skill.attacks.exists() or skill.target_effects.exists()
    assert lint.all_problems(loader.load_game()) == before


def test_a_preset_uses_the_games_own_stats(admin_client):
    edit(Stat.objects.get(key="hp"), key="life")
    edit(Stat.objects.get(key="dodge"), key="agility")
    submit(admin_client, f"{ADD}?preset=melee", key="new")
    attack = Skill.objects.get(key="new").attacks.get()
    assert (attack.affectedProperty, attack.dodgeProperties) == ("stats/life", None)


def test_a_new_cost_brings_its_requirement(admin_client):
    cost = {"TOTAL_FORMS": 1, "0-property_key": "stats/stamina", "0-operation": 2, "0-value": "4"}
    submit(admin_client, JAB, **{f"owner_effects-{name}": value for name, value in cost.items()})
    assert requirements(2) == [("stats/stamina", "4")]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({"owner_effects-0-value": "8"}, [("stats/mp", "8")]),
        ({"owner_effects-0-property_key": "stats/stamina"}, [("stats/stamina", "5")]),
        ({"owner_effects-0-DELETE": "on"}, []),
        ({"owner_effects-0-value": "8", "owner_conditions-0-value": "50"}, [("stats/mp", "50")]),
    ],
)
def test_a_requirement_follows_its_cost(admin_client, typed, expected):
    assert submit(admin_client, FIREBALL, **typed).status_code == 302
    assert requirements(3) == expected


def test_a_requirement_of_the_makers_own_stays(admin_client):
    edit(OwnerCondition.objects.get(), value="50")
    submit(admin_client, FIREBALL, **{"owner_effects-0-value": "8"})
    assert requirements(3) == [("stats/mp", "50")]


def test_images_land_under_the_names_that_the_game_looks_for(admin_client):
    animation = {
        "animations-TOTAL_FORMS": 1,
        "animations-0-key": "bullet",
        "animations-0-animationData": '{"enabled":true,"type":"spritesheet","dir":3}',
        "animations-0-image_left": image(admin_client),
        "animations-0-image_right": image(admin_client),
    }
    submit(
        admin_client, f"{ADD}?preset=projectile", key="dart", image=image(admin_client), **animation
    )
    assert new_files() == {
        "actions/controls/dart.png",
        "actions/sprites/dart_bullet_left.png",
        "actions/sprites/dart_bullet_right.png",
    }
    data = json.loads(SkillAnimation.objects.get(skill__key="dart").animationData)
    assert data.items() >= {"img": "dart_bullet", "frameWidth": 32, "end": 2, "repeat": -1}.items()


def test_a_new_image_replaces_only_one_that_nothing_else_plays(admin_client):
    images = {f"animations-{row}-image": image(admin_client, 256, 70) for row in (0, 1)}
    submit(admin_client, HEAL, **images)
    assert new_files() == {"actions/sprites/heal_cast_copy.png", "actions/sprites/heal_hit.png"}
    assert '"heal_cast"' in LevelUpAnimation.objects.get().animationData


def test_a_copy_that_gets_one_new_direction_keeps_the_other(admin_client):
    admin_client.post(
        list_url(Skill.table), {"action": "duplicate_selected", "_selected_action": 3}
    )
    url = row_url(Skill.table, Skill.objects.get(key="fireball_copy").pk)
    submit(admin_client, url, **{"animations-0-image_left": image(admin_client)})
    rights = GameFile.objects.filter(path__endswith="_bullet_right.png")
    assert (rights.count(), len({file.digest for file in rights})) == (2, 1)


def test_a_classs_sprite_never_replaces_an_objects(admin_client):
    add = f"{list_url(ClassPath.table)}add/"
    page = submit(admin_client, add, key="healer-1", image=image(admin_client))
    assert "already uses" in field_errors(page)["image"]


def test_a_path_that_names_no_stat_is_shown_and_kept(admin_client):
    assert "“stats/mgk-atk” is no stat" in text_of(admin_client.get(FIREBALL))
    assert read_form(admin_client, FIREBALL)["attacks-0-attackProperties"].startswith("stats/mgk")


@pytest.mark.parametrize("model", [Skill, ClassPath, LevelUpAnimation])
def test_somebody_who_may_only_look_sees_the_page(model):
    client = client_with(f"view_{model._meta.model_name}", "view_attack", "view_skillanimation")
    page = client.get(row_url(model.table, model.objects.last().pk))
    assert page.status_code == 200
    assert 'type="file"' not in page.text.partition("<fieldset disabled")[0]
