"""The harbour's tune: a slow waltz, plucked by a few sine waves."""

import io
import math
import wave
from functools import cache

_RATE = 8000
_BEAT = _RATE * 2 // 5
#: Each bar has a bass note and three beats of melody, in semitones from the A above middle C.
#: None lets the last note ring.
_BARS = (
    (-19, (5, 8, 10)),
    (-19, (12, None, 8)),
    (-23, (10, 8, 5)),
    (-21, (7, None, 3)),
    (-19, (5, 8, 12)),
    (-16, (15, None, 12)),
    (-21, (10, 7, 3)),
    (-19, (5, None, None)),
)


@cache
def _pluck(semitones: int) -> list[float]:
    step, length = math.tau * 440 * 2 ** (semitones / 12) / _RATE, 3 * _BEAT
    return [
        (math.sin(step * n) + math.sin(2 * step * n) / 4) * min(n / 40, 1) * (1 - n / length) ** 3
        for n in range(length)
    ]


def waltz() -> bytes:
    """A WAV file. A note that outlasts the end rings over the start, so that it loops."""
    mix = [0.0] * (len(_BARS) * 3 * _BEAT)
    for bar, (bass, melody) in enumerate(_BARS):
        for beat, note in [(0, bass), *enumerate(melody)]:
            if note is not None:
                for n, level in enumerate(_pluck(note), (bar * 3 + beat) * _BEAT):
                    mix[n % len(mix)] += level
    loudest = max(map(abs, mix))
    with wave.open(content := io.BytesIO(), "wb") as file:
        file.setparams((1, 1, _RATE, 0, "NONE", ""))
        file.writeframes(bytes(round(128 + 100 * level / loudest) for level in mix))
    return content.getvalue()
