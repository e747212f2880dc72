"""Sounds that nothing plays."""

import re
from collections.abc import Iterator, Mapping

from reldens_admin.engine.content import known
from reldens_admin.engine.content.features import Sound
from reldens_admin.engine.content.relations import Record
from reldens_admin.engine.problems import Repair, RowProblem, Severity, record_rule
from reldens_admin.engine.spelling import near_miss

#: An animation's start, frame, repeat, completion or stop. Plugins add animations of their own.
_ANIMATION_CUE = re.compile("[iurcs]_.")


@record_rule("audio-silent", Severity.WARNING, Sound, facts=[known.room_names])
def audio_silent(sound: Sound, room_names: Mapping[int, str]) -> Iterator[RowProblem]:
    """A sound has no category. Or a marker, or the key of a sound that has none, is neither the
    name of a room that loads the sound, nor begins with `i_`, `u_`, `r_`, `c_` or `s_`."""
    if sound.category_id is None:
        message = f"The sound {sound.audio_key} has no category, so the browser fails to play it."
        yield RowProblem(sound, "category_id", message, "Choose a category.")
    rooms = frozenset(name for pk, name in room_names.items() if sound.room_id in (None, pk))
    cues: list[tuple[Record, str, str]] = [
        (marker, "marker_key", f"The marker {marker.marker_key} of {sound.audio_key}")
        for marker in sound.markers
    ]
    for row, column, name in cues or [(sound, "audio_key", f"The sound {sound.audio_key}")]:
        if (cue := getattr(row, column)) not in rooms and not _ANIMATION_CUE.match(cue):
            close = near_miss(cue, rooms)
            yield RowProblem(
                row,
                column,
                f"{name} never plays: it is named after neither an animation's moment nor "
                f"{'a' if sound.room_id is None else 'its'} room.",
                "Name it after the room, or after an animation with i_ (start), u_ (frame), "
                "r_ (repeat), c_ (complete) or s_ (stop) in front.",
                repair=Repair(f"Name it {close}", column, close) if close else None,
            )
