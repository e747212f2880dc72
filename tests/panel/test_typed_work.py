"""What has been typed is neither lost nor saved unseen."""

import json
import re

from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from reldens_admin.panel.links import row_url
from rooms.models import Room
from tests.support.games import edit
from tests.support.history import named
from tests.team.walk import routes

CONTROLS = "main form[method=post] :is(input:not([type=hidden], [type=file]), select, textarea)"
VALUES = f"""() => [...document.querySelectorAll("{CONTROLS}")].map(
  (control) => [control.name, control.value, control.checked ?? null])"""
#: With no events, as a switch that saves itself leaves its box.
ALTER = f"""() => {{
  for (const control of document.querySelectorAll("{CONTROLS}")) {{
    if (control.matches("[type=checkbox], [type=radio]")) control.checked = !control.checked;
    else if (control.options) control.selectedIndex = control.options.length - 1;
    else control.value = "7";
  }}
}}"""


def forms(client):
    for route in routes():
        response = client.get(route.url)
        is_page = response.status_code == 200 and "text/html" in response["Content-Type"]
        if is_page and re.search(r'<main.*<form[^>]*method="post"', response.text, re.DOTALL):
            yield route.url


def test_after_back_every_form_shows_what_is_stored(page, admin_client, demo_game):
    urls = list(forms(admin_client))
    assert len(urls) > 20
    for url in urls:
        page.goto(url, wait_until="networkidle" if "/change/" in url else "load")
        stored = page.evaluate(VALUES)
        page.evaluate(ALTER)
        page.goto(reverse("history:list"))
        page.go_back(wait_until="networkidle" if "/change/" in url else "load")
        assert page.evaluate(VALUES) == stored, url


def save_title(page, interrupt):
    page.goto(row_url("objects", named("peddler").pk))
    page.get_by_label("Title").fill("Typed with care")
    interrupt()
    page.get_by_role("button", name="Save", exact=True).click()


def assert_saved(page):
    expect(page.locator(".messagelist")).to_contain_text("successfully")
    assert named("peddler").title == "Typed with care"
    page.errors.clear()  # The browser logs the refusal's status.


def test_a_save_after_the_login_has_expired_goes_through_on_logging_in(page, demo_game):
    save_title(page, Session.objects.all().delete)
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill("password")
    page.get_by_role("button", name="Log in and save").click()
    assert_saved(page)


def test_a_save_after_logging_in_again_elsewhere_can_be_sent_again(page, demo_game):
    def log_in_again():
        Session.objects.all().delete()
        tab = page.context.new_page()
        tab.goto(reverse("admin:login"))
        tab.get_by_label("Username").fill("admin")
        tab.get_by_label("Password").fill("password")
        tab.get_by_role("button", name="Log in").click()
        tab.wait_for_url(reverse("admin:index"))

    save_title(page, log_in_again)
    page.get_by_role("button", name="Send it again").click()
    assert_saved(page)


def test_an_emptied_box_of_gravity_keeps_its_place(page, demo_game):
    room = edit(Room.objects.first(), customData='{"applyGravity":true,"gravity":[5,700]}')
    page.goto(row_url("rooms", room.pk))
    page.locator(".params-form input[value='5']").fill("")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist")).to_contain_text("successfully")
    assert json.loads(Room.objects.get(pk=room.pk).customData)["gravity"] == [0, 700]
