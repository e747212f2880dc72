"""The clauses that follow a thing's name in its sentence."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.utils.text import get_text_list

from reldens_admin.panel.diffs import Line, Value, lines
from reldens_admin.panel.wording import counted
from reldens_admin.sync import rows
from reldens_admin.sync.summary.grouping import Group, is_told_with_parent, peers
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.fields import Flag
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.ownership import parent_key
from reldens_admin.workspace.tables import tracked_tables

_LONGEST_VALUE, _MOST_LISTED = 30, 5
#: A column that needs no label, as in a setting.
_VALUE = "value"
_SWITCHES = {0: "off", 1: "on"}


def listed(words: Iterable[str]) -> str:
    """Such as "a, b and 3 more"."""
    found = list(dict.fromkeys(words))
    if found[_MOST_LISTED + 1 :]:
        found[_MOST_LISTED:] = [f"{len(found) - _MOST_LISTED:,} more"]
    return str(get_text_list([*found], "and"))


def _counts(changes: Iterable[Change], *, one: str = "1 ") -> list[str]:
    kinds = (tracked_tables()[c.table].from_row(c.rows[-1]).in_words() for c in changes)
    counts = Counter((words.noun, words.plural or f"{words.noun}s") for words in kinds)
    return [f"{n:,} {plural}" if n > 1 else one + noun for (noun, plural), n in counts.items()]


def _label(line: Line) -> str:
    """A key inside JSON says more than its column does."""
    return line.key or (line.label if line.label[:2].isupper() else line.label.lower())


def _short(value: Value | None) -> str | None:
    """A value that is fit to quote. An id is not, since it differs between databases."""
    if value is None or value.remark.startswith("id "):
        return None
    text = value.text or value.remark
    return text if len(text) <= _LONGEST_VALUE and text.isprintable() else None


def _with_switches(table: str, row: Row) -> Row:
    fields = tracked_tables()[table].columns().items()
    flags = (column for column, field in fields if isinstance(field, Flag))
    return row | {column: _SWITCHES.get(row[column], row[column]) for column in flags}


def _name_columns(table: str) -> list[str]:
    """The text in the table's key."""
    model = tracked_tables()[table]
    key = getattr(model, "natural_key", ()) or model.matched_by
    return [column for column in key if not rows.is_number(model.columns()[column])]


def _key_text(table: str, row: Row) -> str:
    return "/".join(str(row[column]) for column in _name_columns(table))


def _edited_fields(change: Change) -> list[Line]:
    """A new key is left out, as it has a clause of its own."""
    before, after = (_with_switches(change.table, row) for row in change.rows)
    after |= {column: before[column] for column in _name_columns(change.table)}
    return lines(Change(*change.key, before, after), lambda model: {})


def of_contents(group: Group, others: Sequence[Change]) -> list[str]:
    """What a new or a deleted row holds. Parts are left out beside rows that have names."""
    inside = [c for c in others if parent_key(c.table, c.rows[-1]) == group.key]
    named = [change for change in inside if not is_told_with_parent(change.table)]
    parts = [change for change in inside if not peers(change)]
    files = [change for change in others if change.table == FILES]
    new = group.own.after if group.own else None
    value = _short(Value(str(new.get(_VALUE, "")))) if new else None
    return [*filter(None, [value]), *_counts(named or [*parts, *files])]


def of_edits(group: Group, name: str, others: Sequence[Change]) -> list[str]:
    """For a row that stays, and is called by this name. `others` are the changes below it."""
    own, clauses, fields = group.own, [], []
    if own:
        old, new = (_key_text(own.table, row) for row in own.rows)
        if old != new:
            clauses.append(f"renamed from {old}" + ("" if new == name else f" to {new}"))
        if own.table != FILES:
            fields = _edited_fields(own)
        elif "digest" in own.columns:
            clauses.append("replaced")
    if group.followers:
        clauses.append(f"{counted(len(group.followers), 'row')} updated to match")
    edited = _counts((change for change in others if len(change.rows) == 2), one="")
    values = [_short(value) for line in fields for value in (line.before, line.after)]
    if len(values) == 2 and all(values) and not edited:
        label = "" if _label(fields[0]) == _VALUE else _label(fields[0])
        clauses.append(f"{label} {values[0]} → {values[1]}")
    elif fields or edited:
        clauses.append(f"{listed([*map(_label, fields), *edited])} changed")
    added = [change for change in others if change.before is None]
    removed = [change for change in others if change.after is None]
    for changes, verb in ((added, "added"), (removed, "removed")):
        if counts := _counts(changes):
            clauses.append(f"{listed(counts)} {verb}")
    return clauses
