"""Published releases that a copy of the game lacks, as an older dump or another server does."""

from collections import Counter
from enum import Enum, auto

from reldens_admin.sync import baseline, rows
from reldens_admin.sync.models import Release
from reldens_admin.sync.pull.incoming import Incoming
from reldens_admin.sync.pull.local_state import Local, content_changes, has_result, patched
from reldens_admin.sync.pull.matching import is_another_row
from reldens_admin.workspace.changes import Change, Key, Row
from reldens_admin.workspace.loader import FILES


class _Trace(Enum):
    """What the copy shows of a change."""

    LACKING = auto()
    #: Neither the old row nor the new: the copy may be from before both, or from after.
    OTHER = auto()
    NONE = auto()
    PRESENT = auto()


def _is_unseen(change: Change, incoming: Incoming) -> bool:
    """Whether the copy leaves out the table or the folder that the change is in."""
    if change.table == FILES:
        return bool(change.rows[0]["path"].startswith(incoming.copy.omitted_folders))
    return change.table not in incoming.copy.tables


def _base(key: Key, local: Local, incoming: Incoming) -> Row | None:
    return local.base[key] if key in local.base else incoming.get(key)


def _trace(change: Change, local: Local, incoming: Incoming) -> _Trace:
    key = change.key
    if change.before == change.after or _is_unseen(change, incoming):
        return _Trace.NONE
    old, new = (incoming.counterpart(change.table, change.rows[end]) for end in (0, -1))
    is_matched = baseline.versioned_tables()[change.table].matched_by
    if change.before is None and change.after and new and not is_matched:
        # A new row may have been edited since, and a different row may have its id.
        is_another = is_another_row(change.table, [change.after], new)
        return _Trace.LACKING if is_another else _Trace.PRESENT
    if has_result(new, change):
        return _Trace.PRESENT
    is_as_before = has_result(old, change.reversed())
    if not has_result(_base(key, local, incoming), change):
        # An earlier pull saw the game change it again, so the copy has nothing to undo.
        return _Trace.NONE if is_as_before else _Trace.PRESENT
    return _Trace.LACKING if is_as_before else _Trace.OTHER


def _balance(net: dict[Key, Change], traces: dict[Key, _Trace]) -> float:
    """How many more of the changes the copy lacks than it has."""
    absent = {key for key in net if net[key].before is None and traces[key] == _Trace.LACKING}
    # A new row counts once, with its parts. Any parts under its id are some other row's.
    found = Counter(
        traces[key]
        for key, change in net.items()
        if traces[key] is not _Trace.NONE
        and absent.isdisjoint(
            rows.targets(key[0], change.rows[-1], rows.identifying_columns(key[0]))
        )
    )
    # With no sign of the releases, it is safer to ask about other values than to take them.
    doubt = 0 if found[_Trace.PRESENT] else found[_Trace.OTHER] / 2
    return found[_Trace.LACKING] - found[_Trace.PRESENT] + doubt


def _place(label: str) -> str:
    """A database's address without its account, which may be a read-only one for pulls."""
    return label.rpartition("@")[2]


def _missing(local: Local, incoming: Incoming) -> list[Release]:
    """The last releases, newest first, most of whose changes the copy lacks.

    They are judged together, since one may switch off what another has switched on.
    """
    seen: list[Release] = []
    net: dict[Key, Change] = {}
    traces: dict[Key, _Trace] = {}
    count, most = 0, 0.0
    applied = Release.objects.filter(state=Release.State.APPLIED).reverse().defer("up", "down")
    for release in applied.iterator(chunk_size=1):
        # If the database that had a release has lost it, that is a change made in the game.
        if incoming.copy.read_at and _place(incoming.copy.label) == _place(release.applied_to):
            break
        changes = rows.by_key(content_changes(release))
        for key, change in changes.items():
            net[key] = Change(*key, change.before, net.get(key, change).after)
            traces[key] = _trace(net[key], local, incoming)
        seen += [release] if changes else []
        if (balance := _balance(net, traces)) > most:
            count, most = len(seen), balance
    return seen[:count]


def _take_back(change: Change, local: Local, incoming: Incoming) -> Change:
    key = change.key
    after = _base(key, local, incoming)
    if change.after and after is None:  # The game has deleted it since, which the release did not.
        return Change(*key, None, None)
    local.ours.setdefault(key, after)
    local.base[key] = before = patched(after, change.reversed())
    if _is_unseen(change, incoming):
        incoming.put(key, before)
    return Change(*key, before, after)


def wait_again(local: Local, incoming: Incoming) -> list[Release]:
    """Mark the releases that the copy lacks as waiting, and return those releases.

    Their changes leave the baseline, so that the merge keeps them as the workspace's own.
    """
    missing = _missing(local, incoming)
    for release in missing:
        changes = [_take_back(change, local, incoming) for change in content_changes(release)]
        release.changes = [change for change in changes if change.before != change.after]
        release.state = Release.State.WAITING
        release.save()
        local.releases.insert(0, release)
    return missing[::-1]
