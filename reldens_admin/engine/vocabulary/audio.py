"""The JSON of sounds."""

from reldens_admin.engine.vocabulary.param import Kind, Param
from reldens_admin.engine.vocabulary.ranges import Range

_SECONDS = Range(0, 86_400)

# fmt: off
SOUND_CONFIG = (
    Param("loop", Kind.BOOL, "Loops", True),
    Param("volume", Kind.NUMBER, "Volume", 1, "1 is as loud as the file.", range=Range(0, 10)),
    Param("rate", Kind.NUMBER, "Speed", 1, range=Range(0.01, 100)),
    Param("detune", Kind.NUMBER, "Pitch (cents)", 0, "1200 is an octave.", range=Range(-12_000, 12_000)),
    Param("seek", Kind.NUMBER, "Starts at (s)", 0, range=_SECONDS),
    Param("delay", Kind.NUMBER, "Waits first (s)", 0, range=_SECONDS),
    Param("mute", Kind.BOOL, "Muted", False),
    Param("onlyCurrentPlayer", Kind.BOOL, "Only for a player's own animations", False, "As a room's music, it would never play."),
)
# fmt: on
