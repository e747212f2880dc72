"""The sentence that tells one thing's changes."""

from collections import Counter
from collections.abc import Sequence

from django.utils.text import Truncator, capfirst

from reldens_admin.panel.history.entries import describe
from reldens_admin.sync import rows
from reldens_admin.sync.renumbering import joined
from reldens_admin.sync.summary import clauses
from reldens_admin.sync.summary.grouping import Group, peers
from reldens_admin.workspace.changes import Change, Key
from reldens_admin.workspace.declarations import Words
from reldens_admin.workspace.ownership import parent_key
from reldens_admin.workspace.tables import tracked_tables

_LONGEST_NAME = 100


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

    def _links(self, group: Group, changes: Sequence[Change], verb: str) -> list[str]:
        ends = (key for change in changes for key in _linked(change) if key != group.key)
        names = clauses.listed(self._words_for(key).name for key in ends)
        return [f"{verb} {names}"] if names else []

    def sentence(self, group: Group) -> str:
        own = group.own
        others = joined([c for c in group.changes if c is not own and c.key not in group.followers])
        if own and len(own.rows) == 1:
            verb = "linked to" if own.after else "was linked to"
            told = [*clauses.of_contents(group, others), *self._links(group, others, verb)]
        else:
            told = clauses.of_edits(group, self._words_for(group.key).name, others)
        text = self.subject(group) + (f": {', '.join(told)}" if told else "")
        return " ".join(str(capfirst(text)).split())
