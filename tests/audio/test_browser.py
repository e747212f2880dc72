from playwright.sync_api import expect

from audio.models import Sound
from reldens_admin.demo.tune import waltz
from reldens_admin.panel.links import list_url
from tests.support.uploads import chosen


def test_a_sound_is_uploaded_heard_and_given_a_marker_on_its_waveform(page, demo_game):
    page.goto(f"{list_url(Sound.table)}add/")
    page.get_by_label("New file").set_input_files(chosen("bells.wav", waltz()))
    expect(page.locator("#listening output")).to_have_text("9.6 s")
    page.get_by_role("heading", name="Markers").click()
    page.get_by_role("button", name="Add marker").click()
    page.get_by_label("Plays on").fill("whisper-wood")
    waveform = page.locator("#listening canvas")
    second = waveform.bounding_box()["width"] / 9.6
    ends = [{"x": second * n, "y": 20} for n in (2, 5)]
    waveform.drag_to(waveform, source_position=ends[0], target_position=ends[1])
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_function("() => document.querySelector('audio').played.length")
    assert page.locator("audio").evaluate("audio => Math.round(audio.played.start(0))") == 2
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist")).to_contain_text("successfully")
    markers = Sound.objects.get(audio_key="bells").markers
    assert list(markers.values_list("marker_key", "start", "duration")) == [("whisper-wood", 2, 3)]
