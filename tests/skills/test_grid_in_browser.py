import pytest
from playwright.sync_api import expect

from reldens_admin.panel.links import list_url, row_url
from skills.grid.sheet import Sheet
from skills.models import ClassPath

pytestmark = pytest.mark.usefixtures("sample_game")


def save(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Save", exact=True).click()


def test_a_maker_builds_a_class_in_the_grid(page):
    page.goto(f"{list_url(ClassPath.table)}add/")
    page.get_by_label("Key", exact=True).fill("bard")
    page.get_by_role("button", name="Add a level").click()
    page.get_by_label("Add a column for a stat").select_option(label="HP")
    page.get_by_label("Level 2, HP").fill("10")
    expect(page.locator("#charts")).to_contain_text("100 → 110")
    expect(page.get_by_label("Level 2, HP")).to_be_focused()

    page.locator("[data-fill=last]").fill("100")
    page.locator("[data-fill=formula]").fill("level ^")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not a whole formula")
    page.errors.clear()
    page.locator("[data-fill=formula]").fill("level ^ 2")
    page.keyboard.press("Enter")
    expect(page.locator("#charts")).to_contain_text("0 → 10,000")

    page.get_by_label("Level 3, title").fill("Minstrel")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Level 4, title")).to_be_focused()
    for skill in ("heal", "attackShort"):
        page.get_by_label("Unlock a skill at level 1", exact=True).click()
        page.get_by_label("Skill to unlock").select_option(label=skill)
        expect(page.get_by_label(f"Remove {skill}")).to_be_visible()
    page.get_by_label("Remove heal").click()
    expect(page.get_by_label("Remove heal")).to_have_count(0)
    page.get_by_label("Remove level 100").click()
    expect(page.locator("#charts")).to_contain_text("100 → 1,080")
    save(page)

    bard = ClassPath.objects.get(key="bard")
    sheet = Sheet.load(bard.pk, bard.levels_set_id)
    assert (sheet.top, sheet.lines[99].experience) == (99, 99**2)
    assert (sheet.lines[1].skill_ids, sheet.lines[3].text("title")) == ([2], "Minstrel")


def test_a_tool_that_is_used_before_the_last_has_answered_loses_nothing(page):
    page.goto(f"{list_url(ClassPath.table)}add/")
    page.get_by_role("button", name="Add a level").evaluate("(b) => [b.click(), b.click()]")
    expect(page.get_by_label("Level 3, title")).to_be_visible()


def test_a_refused_save_keeps_what_was_typed(page):
    page.goto(row_url(ClassPath.table, 2))
    page.get_by_label("Level 2, HP").fill("lots")
    page.get_by_label("Level 2, title").fill("<b>Novice")
    expect(page.locator("#verdict")).to_contain_text("Level 2, HP: Write a gain")
    save(page)
    expect(page.get_by_label("Level 2, HP")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Level 2, HP").fill("12")
    save(page)
    line = Sheet.load(2, 2).lines[2]
    assert (line.text("gain:hp"), line.text("title")) == ("+12", "<b>Novice")
