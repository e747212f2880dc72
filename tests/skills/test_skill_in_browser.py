import pytest
from playwright.sync_api import expect

from reldens_admin.panel.links import list_url, row_url
from skills.models import Attack, Skill
from tests.skills.test_grid_in_browser import save
from tests.support.uploads import png

pytestmark = pytest.mark.usefixtures("sample_game")


def test_a_maker_builds_a_projectile_from_its_preset(page):
    page.goto(list_url(Skill.table))
    page.get_by_role("link", name="New projectile").click()
    expect(page.get_by_text("Effects on its target")).to_be_hidden()
    page.locator("#id_key").fill("dart")
    page.get_by_role("group", name="Attack is the sum of").get_by_label("Speed", exact=True).check()

    page.get_by_role("heading", name="Animations").click()
    page.get_by_role("button", name="Add animation").click()
    page.get_by_label("Plays", exact=True).first.select_option(label="In flight")
    image = {"name": "any.png", "mimeType": "image/png", "buffer": png(size=(128, 32))}
    page.get_by_label("New image", exact=True).set_input_files(image)
    expect(page.get_by_text("Frames 0 to 3, of 4")).to_be_visible()
    expect(page.get_by_label("New image, going left")).to_be_hidden()
    save(page)

    dart = Skill.objects.get(key="dart")
    assert dart.attacks.get().attackProperties == "stats/atk,stats/speed"
    assert '"img":"dart_bullet"' in dart.animations.get().animationData


def test_a_mistyped_stat_is_put_right_by_ticking(page):
    page.goto(row_url(Skill.table, 3))
    attack = page.get_by_role("group", name="Attack is the sum of")
    attack.get_by_label("is no stat").uncheck()
    attack.get_by_label("Magic Atk", exact=True).check()
    expect(page.locator("#verdict")).not_to_contain_text("mgk-atk")
    save(page)
    assert Attack.objects.get(skill=3).attackProperties == "stats/speed,stats/mAtk"
