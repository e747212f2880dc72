"""A room's music: the sound that the game finds under the room's name."""

from django.db.models import Q

from audio.models import AudioCategory, Marker, Sound
from reldens_admin.workspace.names import Keys
from rooms.models import Room


def _loaded_in(room: Room) -> Q:
    return Q(room=room) | Q(room_id=None)


def music_of(room: Room) -> Sound | None:
    """The room's own sounds come before those of every room, and a key before a marker."""
    named = Q(audio_key=room.name) | Q(markers__marker_key=room.name)
    found = Sound.objects.filter(_loaded_in(room), named, enabled=1).order_by("pk")
    return min(found, key=lambda s: (s.room_id is None, s.audio_key != room.name), default=None)


def _music_category() -> AudioCategory:
    """One that plays a sound whole, and stops the last room's."""
    if category := AudioCategory.objects.filter(single_audio=1, enabled=1).order_by("pk").first():
        return category
    taken = AudioCategory.objects.values_list("category_key", "category_label")
    key = Keys(name for names in taken for name in names).claim("music")
    return AudioCategory.objects.create(
        category_key=key, category_label=key.capitalize(), single_audio=1
    )


def _plays_in_a_room(sound: Sound) -> bool:
    names = Room.objects.values("name")
    return sound.room_id is None and sound.markers.filter(marker_key__in=names).exists()


def set_music(room: Room, files_name: str) -> None:
    """With no file, the room is silent. Other rooms keep their music. Needs an open action."""
    sounds = Sound.objects.filter(_loaded_in(room))
    Marker.objects.filter(audio__in=sounds, marker_key=room.name).delete()
    sound = Sound.objects.filter(audio_key=room.name).first()
    if sound and (sound not in sounds or _plays_in_a_room(sound)):
        # Others hear it, so it stays as it is under another key.
        sound.audio_key = Keys(Sound.objects.values_list("audio_key", flat=True)).claim(room.name)
        sound.save()
        sound = None
    if files_name:
        sound = sound or Sound(audio_key=room.name, room=room)
        sound.files_name, sound.enabled = files_name, 1
        sound.category = sound.category or _music_category()
        sound.save()
    elif sound:
        sound.delete()
