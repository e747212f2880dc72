"""How a page's answers to conflicts travel in a form or an address."""

from django.http import QueryDict

from reldens_admin.sync.merge.conflicts import Answer, Side

SHOWN = 100
_SIDES = {side.value: side for side in Side}


def answers_in(data: QueryDict) -> dict[str, Answer]:
    """By the conflicts' ids, as sync/conflicts.html names its fields."""
    found: dict[str, Answer] = {}
    for name in data:
        kind, _, conflict = name.partition("-")
        other = data.get(f"renamed-{conflict}", "")
        if kind == "answer" and (side := _SIDES.get(str(data[name]))):
            found[conflict] = side
        elif kind == "answer" and other.isdecimal() and len(other) < 19:
            found[conflict] = int(other)
    return found


def winner_of_all(data: QueryDict) -> Side | None:
    return _SIDES.get(data.get("all", ""))
