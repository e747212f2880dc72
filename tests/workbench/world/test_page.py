import pytest
from django.urls import reverse
from playwright.sync_api import expect

from rooms.models import Room
from tests.support.games import edit


def test_with_no_rooms_the_page_says_what_to_do(admin_client):
    assert reverse("library:new_room") in admin_client.get(reverse("world:map")).text


def test_a_rooms_title_stays_text(demo_game, admin_client):
    edit(Room.objects.get(pk=2), title='"><script>')
    html = admin_client.get(reverse("world:map")).text
    assert "&gt;&lt;script&gt;" in html
    assert "><script>" not in html


@pytest.mark.django_db(transaction=True)
def test_rooms_are_found_and_opened_with_the_keyboard(demo_game, page):
    page.goto(reverse("world:map"))
    page.get_by_label("Find a room").fill("hollow")
    expect(page.locator(".room:not(.dim)")).to_have_id("room-4")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#room-3")).to_be_focused()
    page.keyboard.press("Enter")
    page.wait_for_url(f"**{reverse('editor:room', args=[3])}")


@pytest.mark.django_db(transaction=True)
def test_dragging_a_room_pans_the_wheel_zooms_and_a_click_opens(demo_game, page):
    page.goto(reverse("world:map"))
    expect(page.locator(".world g[transform]")).to_be_visible()
    room = page.locator("#room-3")
    before = room.bounding_box()
    page.mouse.move(before["x"] + 20, before["y"] + 20)
    page.mouse.down()
    page.mouse.move(before["x"] + 80, before["y"] + 20, steps=3)
    page.mouse.up()
    assert room.bounding_box()["x"] == pytest.approx(before["x"] + 60, abs=3)
    page.mouse.wheel(0, 200)
    smaller = "([room, width]) => room.getBoundingClientRect().width < width * 0.8"
    page.wait_for_function(smaller, arg=[room.element_handle(), before["width"]])
    room.click()
    page.wait_for_url(f"**{reverse('editor:room', args=[3])}")
