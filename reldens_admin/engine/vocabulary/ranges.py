"""The numbers that make sense for a key. Upper ends lie far above any real use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Range:
    low: float
    high: float
    whole: bool = False

    def __contains__(self, number: float) -> bool:
        return self.low <= number <= self.high and not (self.whole and number % 1)

    def __str__(self) -> str:
        return f"a {'whole ' * self.whole}number from {self.low:,} to {self.high:,}"


#: JavaScript's timers fire at once when asked to wait for longer.
MILLISECONDS = Range(0, 2**31 - 1)
COUNT = Range(1, 10_000, whole=True)
DISTANCE = Range(0, 1_000_000)
SHIFT = Range(-1_000_000, 1_000_000)
SPEED = Range(0, 100_000)
MASS = Range(0, 1_000_000_000)
AMOUNT = Range(0, 1_000_000_000)
PERCENT = Range(0, 100)
#: The side of a frame, a tile or a body, in pixels.
SIDE = Range(1, 16_384, whole=True)
GAP = Range(0, 16_384, whole=True)
FRAME = Range(0, 1_000_000, whole=True)
#: -1 stands for "no end".
OPEN_COUNT = Range(-1, 1_000_000, whole=True)
FRAME_RATE = Range(0.001, 1000)
