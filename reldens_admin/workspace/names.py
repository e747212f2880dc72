"""New names: keys that the game finds unique, and file names that are safe everywhere."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count
from pathlib import PurePosixPath

from reldens_admin.engine.collation import fold

#: Leaves room for a suffix in a column of 255 characters, and in a file name of 255 bytes.
_KEY_STEM, _FILE_STEM = 240, 60
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


class Keys:
    """Hands out keys that differ, as MySQL compares them, from those taken and from each other."""

    def __init__(self, taken: Iterable[str], separator: str = "_") -> None:
        self._taken = set(map(fold, taken))
        self._copy, self._separator = f"{separator}copy", separator

    def claim(self, wanted: str) -> str:
        stem = re.sub(rf"{self._copy}({self._separator}\d+)?\Z", "", wanted)[:_KEY_STEM]
        numbered = (f"{stem}{self._copy}{self._separator}{number}" for number in count(2))
        candidates = chain([wanted, f"{stem}{self._copy}"], numbered)
        key = next(key for key in candidates if fold(key) not in self._taken)
        self._taken.add(fold(key))
        return key


def base_name(path: str) -> str:
    return unicodedata.normalize("NFC", re.split(r"[\\/]", path)[-1])


def safe_stem(text: str) -> str:
    """Letters, digits, hyphens and underscores, which need no escaping on a disk or in a URL."""
    stem = re.sub(r"[^\w-]+", "-", text)[:_FILE_STEM].strip("-") or "file"
    return f"{stem}-file" if _WINDOWS_DEVICE.fullmatch(stem) else stem


def safe_name(path: str) -> str:
    name = PurePosixPath(base_name(path))
    return f"{safe_stem(name.stem)}.{safe_stem(name.suffix)}"
