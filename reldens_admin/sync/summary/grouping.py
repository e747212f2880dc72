"""Which thing each change is told with."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from reldens_admin.sync import rows
from reldens_admin.sync.renaming import followed, renames
from reldens_admin.sync.renumbering import renumbered
from reldens_admin.workspace.changes import Change, Key, Row
from reldens_admin.workspace.graph import links_from
from reldens_admin.workspace.links import FileLink, ImpliesFile, Link
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.ownership import Owners, is_part, parent_key, parent_of
from reldens_admin.workspace.tables import content_tables, tracked_tables


@dataclass
class Group:
    """The changes to one row and to all below it."""

    key: Key
    #: As the changes leave it, or as it is stored. None if it has gone since.
    row: Row | None
    #: The row's own change comes first, and each row is followed by those below it.
    changes: list[Change] = field(default_factory=list)
    #: The changes that only follow the row's new key.
    followers: set[Key] = field(default_factory=set)

    @property
    def id(self) -> str:
        return "{}:{}".format(*self.key)

    @property
    def own(self) -> Change | None:
        return self.changes[0] if self.changes[0].key == self.key else None


@cache
def is_told_with_parent(table: str) -> bool:
    return table in content_tables() and is_part(content_tables()[table])


@cache
def _peer_links(table: str) -> list[Link]:
    """Those by which a part joins its parent to another of the same kind, as an exit does."""
    parent = parent_of(table)
    links = links_from(table) if is_told_with_parent(table) else ()
    return [
        link
        for link in links
        if parent and link.is_foreign_key and link.is_by_id and link.field is not parent
        if link.target is parent.related_model
    ]


def peers(change: Change) -> list[Key]:
    """The rows that an added or a deleted part links its parent to."""
    links = _peer_links(change.table) if len(change.rows) == 1 else ()
    return [(link.target.table, pk) for link in links for pk in link.values(change.rows[0])]


def _comes_or_goes_with(one: Change | None, other: Change | None) -> bool:
    """Whether both rows are new, or both are deleted."""
    if one is None or other is None:
        return False
    return not (one.before or other.before) or not (one.after or other.after)


def _head(change: Change, above: Sequence[Key], known: Mapping[Key, Change]) -> Key:
    """A row with a name of its own stands alone, unless it comes or goes with its parent."""
    head = change.key
    for parent in above:
        together = _comes_or_goes_with(known.get(head), known.get(parent))
        if not (together or is_told_with_parent(head[0])):
            break
        head = parent
    return head


def _join_links(heads: dict[Key, Key], known: Mapping[Key, Change]) -> None:
    """An old room's way into a new one is told with the new one, as is what made way for it."""
    joined = {}
    for key, change in known.items():
        if not _comes_or_goes_with(change, known.get(heads[key])):
            for peer in peers(change):
                if _comes_or_goes_with(change, known.get(peer)):
                    heads[key] = heads[peer]
                    joined[change.table, parent_key(change.table, change.rows[0])] = heads[peer]
    for old, new in renumbered(list(known.values())) if joined else ():
        if head := joined.get((new.table, parent_key(new.table, new.rows[0]))):
            heads[old.key] = heads[new.key] = head


def _join_files(
    heads: dict[Key, Key], known: Mapping[Key, Change], stored: Mapping[Key, Row]
) -> None:
    """A file joins the one thing that uses it. A replaced one joins only the row that names it."""
    files = [change for change in known.values() if change.table == FILES]
    seen = [(heads[key], key[0], row) for key, change in known.items() for row in change.rows]
    seen += [(key, key[0], row) for key, row in stored.items()]
    users, namesakes = defaultdict(set), defaultdict(set)
    for head, table, row in seen if files else ():
        for link in links_from(table):
            for path in link.values(row) if isinstance(link, FileLink) else ():
                users[path.lower()].add(head)
                if isinstance(link, ImpliesFile):
                    namesakes[path.lower()].add(head)
    for file in files:
        found = (namesakes if file.before and file.after else users)[file.rows[-1]["path"].lower()]
        if len(found) == 1:
            (heads[file.key],) = found


def group(changes: Sequence[Change]) -> list[Group]:
    """Content comes first, with each row near its parent; then files and players' moves."""
    known, owners = rows.by_key(changes), Owners(changes)
    above = {key: owners.above(c.table, c.rows[-1]) for key, c in known.items()}
    heads = {key: _head(change, above[key], known) for key, change in known.items()}
    _join_links(heads, known)
    renamed = renames(changes)
    followers = {key: first for key, c in known.items() if (first := followed(c, renamed))}
    heads |= {key: heads[first] for key, first in followers.items()}
    stored = rows.fetch(set(heads.values()) - known.keys())
    _join_files(heads, known, stored)

    tables = {table: place for place, table in enumerate([*content_tables(), FILES])}
    tables |= {table: len(tables) for table in tracked_tables() if table not in tables}
    groups: dict[Key, Group] = {}
    for key in sorted(known, key=lambda k: [(tables[t], pk) for t, pk in (*above[k][::-1], k)]):
        head = heads[key]
        if head not in groups:
            groups[head] = Group(head, known[head].rows[-1] if head in known else stored.get(head))
        groups[head].changes.append(known[key])
        if key in followers:
            groups[head].followers.add(key)
    for each in groups.values():
        each.changes.sort(key=lambda c: (c.key != each.key, each.key not in above[c.key]))
    return list(groups.values())
