"""The sentence that tells one thing's changes."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.utils.text import Truncator, capfirst, get_text_list

from reldens_admin.panel.diffs import Line, Value, lines
from reldens_admin.panel.history.entries import describe
from reldens_admin.panel.wording import counted
from reldens_admin.sync import rows
from reldens_admin.sync.renumbering import joined
from reldens_admin.sync.summary.grouping import Group, is_told_with_parent, peers
from reldens_admin.workspace.changes import Change, Key, Row
from reldens_admin.workspace.declarations import Words
from reldens_admin.workspace.fields import Flag
from reldens_admin.workspace.ownership import parent_key, parent_of
from reldens_admin.workspace.tables import content_tables, tracked_tables

_LONGEST_NAME, _LONGEST_VALUE, _MOST_LISTED = 100, 30, 5
_SWITCHES = {0: "off", 1: "on"}


def _listed(words: Iterable[str]) -> str:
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


def _edited_fields(change: Change, but: Iterable[str]) -> list[Line]:
    before, after = (_with_switches(change.table, row) for row in change.rows)
    after |= {column: before[column] for column in but}
    return lines(Change(*change.key, before, after), lambda model: {})


def _linked(change: Change) -> list[Key]:
    """Both ends of a part that links two rows, or none."""
    parent, others = parent_key(change.table, change.rows[-1]), peers(change)
    return [parent, *others] if parent and others else []


class Narrator:
    """It looks up, all at once, the names that some groups' sentences need."""

    def __init__(self, groups: Sequence[Group]) -> None:
        changes = [change for each in groups for change in each.changes]
        wanted = {parent_key(each.key[0], each.row) for each in groups if each.row}
        wanted.update(key for change in changes for key in _linked(change))
        found = {c.key: c.rows[-1] for c in changes if c.key in wanted}
        found |= {each.key: each.row for each in groups if each.row}
        found |= rows.fetch(key for key in wanted if key and key not in found)
        entries = describe(Change(*key, None, row) for key, row in found.items())
        words = {entry.change.key: (entry.row.in_words(), str(entry.row)) for entry in entries}
        uses = Counter((each.noun, each.name) for each, _ in words.values())
        self._words = {}
        for key, (each, plain) in words.items():
            name = each.name or plain
            if name != plain and uses[each.noun, name] > 1:  # Look-alikes differ by their keys.
                name = f"{name} ({plain})"
            self._words[key] = each._replace(name=Truncator(name).chars(_LONGEST_NAME))

    def _words_for(self, key: Key) -> Words:
        noun = str(tracked_tables()[key[0]]._meta.verbose_name)
        return self._words.get(key) or Words(noun, name=f"#{key[1]}")

    def subject(self, group: Group) -> str:
        """Such as "new NPC Smith in Town"."""
        words, own = self._words_for(group.key), group.own
        subject = f"{words.noun} {words.name}"
        if group.row and (parent := parent_key(group.key[0], group.row)):
            subject += f" in {self._words_for(parent).name}"
        if own and own.after is None:
            return f"deleted {subject}"
        is_new = own and own.before is None and own.table != rows.MOVES
        return f"new {subject}" if is_new else subject

    def sentence(self, group: Group) -> str:
        subject, own = self.subject(group), group.own
        others = [c for c in group.changes if c is not own and c.key not in group.followers]
        if own and len(own.rows) == 1:
            clauses = self._contents(group, own, others)
        else:
            clauses = self._edits(group, joined(others))
        text = f"{subject}: {', '.join(clauses)}" if clauses else subject
        return " ".join(str(capfirst(text)).split())

    def _links(self, group: Group, changes: Iterable[Change], verb: str) -> list[str]:
        ends = (key for change in changes for key in _linked(change) if key != group.key)
        names = _listed(self._words_for(key).name for key in ends)
        return [f"{verb} {names}"] if names else []

    def _contents(self, group: Group, own: Change, others: Sequence[Change]) -> list[str]:
        """What a new or a deleted row holds. Parts are left out beside rows that have names."""
        inside = [c for c in others if parent_key(c.table, c.rows[-1]) == group.key]
        named = [change for change in inside if not is_told_with_parent(change.table)]
        files = [change for change in others if not parent_of(change.table)]
        parts = [change for change in inside if not peers(change)]
        links = [c for c in joined(others) if len(c.rows) == 1]
        verb = "linked to" if own.after else "was linked to"
        value = _short(Value(own.after["value"])) if own.after and _is_value(own) else None
        return [
            *filter(None, [value]),
            *_counts(named or [*parts, *files]),
            *self._links(group, links, verb),
        ]

    def _edits(self, group: Group, others: Sequence[Change]) -> list[str]:
        own, clauses, fields = group.own, [], []
        if own and own.table not in content_tables():
            return ["replaced" if "digest" in own.columns else "changed"]
        if own and own.before and own.after:
            model = content_tables()[own.table]
            key = [c for c in model.natural_key if isinstance(own.before[c], str)]
            if renamed := set(key).intersection(own.columns):
                old, new = ("/".join(str(row[column]) for column in key) for row in own.rows)
                clauses.append(f"renamed from {old} to {new}")
            fields = _edited_fields(own, but=renamed)
        if group.followers:
            clauses.append(f"{counted(len(group.followers), 'row')} updated to match")
        edited = _counts((change for change in others if len(change.rows) == 2), one="")
        values = [_short(value) for line in fields for value in (line.before, line.after)]
        if own and len(values) == 2 and all(values) and not edited:
            label = "" if _is_value(own) and fields[0].label == "Value" else _label(fields[0])
            clauses.append(f"{fields[0].key or label} {values[0]} → {values[1]}")
        elif fields or edited:
            clauses.append(f"{_listed([*map(_label, fields), *edited])} changed")
        added = [change for change in others if change.before is None]
        removed = [change for change in others if change.after is None]
        for changes, verb in ((added, "added"), (removed, "removed")):
            if counts := _counts(changes):
                clauses.append(f"{_listed(counts)} {verb}")
        return clauses


def _is_value(change: Change) -> bool:
    """Whether the row is no more than a name for a value, as a setting is."""
    return bool(tracked_tables()[change.table].matched_by) and "value" in change.rows[0]
