"""How a game records its releases: as settings in a scope that is no part of its content."""

from collections.abc import Iterable
from typing import NamedTuple

from config.models import OWN_SCOPE, Config
from reldens_admin.engine import js
from reldens_admin.sync.sql.table import Values
from reldens_admin.workspace.changes import Row

_FOLDER = "releases/"
_SCOPE = list(Config.columns()).index("scope")
_STRING = 1


class Record(NamedTuple):
    uid: str
    title: str
    #: Of the `Reversal` that takes the release back from this game.
    digest: str = ""

    @property
    def row(self) -> Row:
        value = js.stringify({"title": self.title, "reversal": self.digest})
        return {"scope": OWN_SCOPE, "path": _FOLDER + self.uid, "value": value, "type": _STRING}


def is_content(setting: Values) -> bool:
    return bool(setting[_SCOPE] != OWN_SCOPE)


def among(settings: Iterable[Values]) -> dict[str, Record]:
    """By uid, in the order in which the game got them."""
    found = {}
    for _, row in sorted(Config.by_id(s for s in settings if not is_content(s)).items()):
        if row["path"].startswith(_FOLDER):
            uid, value = row["path"].removeprefix(_FOLDER), js.read_params(row["value"])
            title, digest = (js.printable(str(value.get(k, uid))) for k in ("title", "reversal"))
            found[uid] = Record(uid, title, digest)
    return found
