"""A room's Music tab, and what becomes of its music."""

import pytest
from django.urls import reverse

from audio.models import AudioCategory, Marker, Sound
from audio.music import music_of
from reldens_admin.demo.tune import waltz
from reldens_admin.panel.links import list_url
from reldens_admin.workbench.library.copies import duplicate_rooms
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.models import Action
from rooms.models import Room
from tests.support.games import edit
from tests.support.history import delete
from tests.support.pages import field_errors, read_form, submit
from tests.support.uploads import content_of, held

pytestmark = pytest.mark.usefixtures("demo_game")

WALTZ, OTHER = "harbour-waltz.wav", b"OggS" + bytes(40)


@pytest.fixture
def town():
    return Room.objects.get(name="lantern-bay")


@pytest.fixture
def wood():
    return Room.objects.get(name="whisper-wood")


def tab(room):
    return reverse("audio:room_music", args=[room.pk])


def test_an_uploaded_tune_becomes_the_rooms_music(admin_client, wood):
    submit(admin_client, tab(wood), upload=held(admin_client, "Owls, at dusk.ogg", OTHER, "sound"))
    sound = music_of(wood)
    assert (sound.audio_key, sound.room, str(sound.category)) == (wood.name, wood, "Music")
    assert sound.files_name == "Owls-at-dusk.ogg"
    assert content_of("audio/Owls-at-dusk.ogg") == OTHER


def test_two_rooms_share_a_file_and_one_falls_silent_alone(admin_client, town, wood):
    submit(admin_client, tab(wood), tune=WALTZ)
    submit(admin_client, tab(town), tune="")
    assert (music_of(town), music_of(wood).files_name) == (None, WALTZ)


def test_an_upload_never_changes_another_rooms_tune(admin_client, wood):
    submit(admin_client, tab(wood), upload=held(admin_client, WALTZ, OTHER, "sound"))
    assert music_of(wood).files_name == "harbour-waltz-2.wav"
    assert content_of(f"audio/{WALTZ}") == waltz()


@pytest.mark.parametrize("silenced", [0, 1])
def test_a_sound_that_two_rooms_hear_stays_for_the_other(admin_client, town, wood, silenced):
    sound = edit(music_of(town), room=None)
    edit(Marker(audio=sound, marker_key=wood.name))
    rooms = [town, wood]
    submit(admin_client, tab(quiet := rooms.pop(silenced)), tune="")
    assert (music_of(quiet), music_of(*rooms)) == (None, sound)


def test_a_game_with_no_category_for_music_gains_one(admin_client, wood):
    delete(AudioCategory.objects.get(category_key="music"))
    submit(admin_client, tab(wood), tune=WALTZ)
    assert music_of(wood).category.single_audio == 1


def test_saving_untouched_changes_nothing_and_a_stale_page_is_refused(admin_client, town):
    form = read_form(admin_client, tab(town))
    assert admin_client.post(tab(town), form).status_code == 302
    assert not Action.objects.exists()
    edit(music_of(town), files_name="theirs.mp3")
    assert admin_client.post(tab(town), form | {"tune": ""}).status_code == 200
    assert music_of(town).files_name == "theirs.mp3"


def test_a_copy_of_a_room_has_its_music_and_a_deleted_room_takes_its_own(town):
    edit(Sound(audio_key="gulls", room=town, files_name=WALTZ, category_id=2))
    with action("Copy", author="test"):
        [copy] = duplicate_rooms({town: {"name": "cove", "title": "Cove"}})
    assert list(map(str, copy.sounds.all())) == ["cove", "gulls_copy"]
    delete(copy)
    assert list(map(str, Sound.objects.all())) == ["gulls", "lantern-bay"]


def test_a_new_sound_needs_only_its_file(admin_client):
    url = f"{list_url(Sound.table)}add/"
    assert "Choose a file" in field_errors(submit(admin_client, url))["upload"]
    submit(admin_client, url, upload=held(admin_client, "gulls.ogg", OTHER, "sound"))
    sound = Sound.objects.get(audio_key="gulls")
    assert (sound.files_name, str(sound.category)) == ("gulls.ogg", "Sound")
