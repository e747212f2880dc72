"""Where things are in the folder, under names that are safe on every system."""

import hashlib
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from urllib.parse import unquote

from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.names import safe_stem
from reldens_admin.workspace.ownership import children_of
from reldens_admin.workspace.portable import Name, in_words
from reldens_admin.workspace.tables import content_tables

#: Room archives share it. Format 1 was theirs alone.
FORMAT = 2
MANIFEST = "reldens-admin.yaml"
CONTENT, ASSETS = "content/", "assets/"
#: The paths that an export wrote, and so may replace or remove.
RECORD = f"{CONTENT}.exported"
#: Tells apart rows that have the same key, where their place in a list cannot.
RANK = "_duplicate"

MAX_FILES = 50_000
MAX_FOLDER_DEPTH = 20
MAX_CONTENT_BYTES = 256 * 2**20
MAX_ROWS = 500_000

#: What Windows forbids, what would hide a file, and what reads as an escape.
_UNSAFE = re.compile(
    r'[\0-\x1f\x7f<>:"\\|?*]|%(?=[0-9a-f]{2})|\A[. ]|[. ]\Z'
    r"|\A[a-z](?=(?:(?<=c)on|(?<=p)rn|(?<=a)ux|(?<=n)ul|(?:(?<=c)om|(?<=l)pt)\d) *(?:\.|\Z))",
    re.IGNORECASE,
)
_CAPITAL_OR_NOT_ASCII = re.compile(r"%[0-9A-F]{2}|([A-Z\x80-\U0010ffff])")


def check_count(noun: str, count: int, limit: int) -> None:
    if count > limit:
        raise UserError(f"A folder holds at most {limit:,} {noun}.")


def is_content(path: str) -> bool:
    return path.startswith(CONTENT) and path.lower().endswith((".yaml", ".yml"))


def content_path(table: str, name: Name) -> str:
    """A thing that can have parts gets a file. The rows of any other table share one."""
    model = content_tables()[table]
    if model.order_matters or not children_of(model):
        return f"{CONTENT}{table}.yaml"
    stem = safe_stem(in_words(name) or "unnamed")
    # Keys that differ only in case have ranks, so such names never pass as they are.
    if not (stem == str(name) and stem.isascii()):
        digest = hashlib.sha256(json.dumps(name).encode()).hexdigest()
        stem = f"{safe_stem(unicodedata.normalize('NFC', stem)[:40])}.{digest[:8]}"
    return f"{CONTENT}{table}/{stem}.yaml"


def on_any_disk(path: str) -> str:
    """Equal for two paths that macOS or Windows would take for the same."""
    return unicodedata.normalize("NFC", path).casefold()


def _escaped(letter: str) -> str:
    return "".join(f"%{byte:02X}" for byte in letter.encode())


def asset_places(paths: Collection[str]) -> dict[str, str]:
    """Where each of the game's files goes. What a disk could not keep is escaped as in a URL."""
    spellings = defaultdict(set)
    for path in paths:
        for depth, part in enumerate(parts := path.split("/")):
            spellings[(*parts[:depth], on_any_disk(part))].add(part)

    def spell(folders: list[str], part: str) -> str:
        safe = _UNSAFE.sub(lambda match: _escaped(match[0]), part)
        has_twin = len(spellings[(*folders, on_any_disk(part))]) > 1
        if has_twin or not unicodedata.is_normalized("NFC", part):
            return _CAPITAL_OR_NOT_ASCII.sub(lambda m: _escaped(m[1]) if m[1] else m[0], safe)
        return safe

    def place(parts: list[str]) -> str:
        return ASSETS + "/".join(spell(parts[:depth], part) for depth, part in enumerate(parts))

    return {path: place(path.split("/")) for path in paths}


def asset_path(place: str) -> str:
    """The game's path for the file at this place in the folder."""
    return unquote(unicodedata.normalize("NFC", place.removeprefix(ASSETS)))
