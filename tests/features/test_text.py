"""Snippets are searched and edited in their list."""

import json

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from features.models import Locale, RewardEvent, Snippet
from reldens_admin.panel.links import list_url, row_url
from tests.support.games import edit
from tests.support.pages import field_errors, submit
from tests.support.uploads import content_of, held, png


@pytest.fixture
def greeting(demo_game):
    return edit(Snippet(locale_id=1, key="chat.joined", value="\nAhoy,\r\n</textarea>%name"))


def test_a_text_is_found_by_its_words_and_saved_where_it_stands(page, greeting):
    page.goto(f"{list_url(Snippet.table)}?q=ahoy")
    box = page.locator("#result_list textarea")
    expect(box).to_have_value("\nAhoy,\n</textarea>%name")
    for text in ("Hello", "Hello,\n%name "):
        box.fill(text)
        box.blur()
        expect(box).not_to_have_attribute("data-edited", "")
        assert Snippet.objects.get(pk=greeting.pk).value == text


def test_somebody_elses_text_is_shown_before_it_is_written_over(admin_client, greeting):
    url, seen = reverse("features:save_text", args=[greeting.pk]), json.dumps(greeting.to_row())
    edit(greeting, value="Theirs")
    answer = admin_client.post(url, {"value": "Mine", "seen": seen}).json()
    assert "“Theirs”" in answer["error"]
    assert Snippet.objects.get(pk=greeting.pk).value == "Theirs"
    admin_client.post(url, {"value": "Mine", "seen": answer["seen"]})
    assert Snippet.objects.get(pk=greeting.pk).value == "Mine"


def test_the_list_leads_to_the_locales(admin_client, greeting):
    assert list_url(Locale.table) in admin_client.get(list_url(Snippet.table)).text


def test_a_reward_event_takes_an_image_if_its_name_fits(admin_client, demo_game):
    url, image = row_url(RewardEvent.table, 1), held(admin_client, "tea.png", png())
    full = submit(admin_client, url, image=image, event_data='{"days":1}'.ljust(250))
    assert "255 characters" in field_errors(full)["image"]
    submit(admin_client, url, image=image)
    assert json.loads(RewardEvent.objects.get().event_data)["rewardImage"] == "tea.png"
    assert content_of("custom/rewards/tea.png") == png()
