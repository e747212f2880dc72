"""Finding the name that was probably meant."""

from difflib import get_close_matches
from functools import lru_cache

#: One slip in a word of seven letters passes; `minTiles` for `maxTiles` does not.
LIKENESS = 0.85


@lru_cache(maxsize=4096)
def near_miss(word: str, known: frozenset[str]) -> str | None:
    """The known name that an unknown word differs from by letter case or a slip."""
    if word in known:
        return None
    by_lower = {name.lower(): name for name in sorted(known)}
    matches = get_close_matches(word.lower(), by_lower, n=1, cutoff=LIKENESS)
    return by_lower[matches[0]] if matches else None
