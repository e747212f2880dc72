"""Searching inside names. No index can do that, so each process keeps them as one string."""

import re
from functools import lru_cache
from itertools import islice

from django.db.models import Q

from reldens_admin.engine.collation import fold
from reldens_admin.workspace.models import Mirror, Workspace

#: Past this many matches the database searches by itself: it soon finds a page of them.
_MANY = 1_200


def _one_line(text: str) -> str:
    return " ".join(text.replace("\0", " ").split())


@lru_cache(maxsize=3)
def _lines(model: type[Mirror], field: str, stamp: str) -> str:
    rows = model._base_manager.values_list(field, "pk")
    return "".join(f"{fold(_one_line(text))}\t{pk}\n" for text, pk in rows)


def containing(model: type[Mirror], field: str, text: str, via: str = "") -> Q:
    """Matches the rows whose field contains the text, or those that refer to them `via` a field."""
    lines = _lines(model, field, Workspace.load().stamp(model.table))
    text = _one_line(text)
    matches = re.finditer(rf"{re.escape(fold(text))}[^\t\n]*\t(\d+)", lines)
    ids = [int(match[1]) for match in islice(matches, _MANY)]
    if len(ids) < _MANY:
        return Q(**{f"{via or 'pk'}__in": ids})
    # The database does not fold accents, so it needs the text as it was typed too.
    lookup = f"{via}__{field}__icontains".lstrip("_")
    folded = Q(**{lookup: fold(text)})
    return folded if text.isascii() else folded | Q(**{lookup: text})
