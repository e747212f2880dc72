"""Running the rules about items, skills, levels and the rest, on only what an edit can affect."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from reldens_admin.engine.checks import check_records, record_rules
from reldens_admin.engine.content.facts import Fact, any_touched
from reldens_admin.engine.content.relations import Record, load, tables_of, touched
from reldens_admin.engine.problems import Problem, Rule
from reldens_admin.workspace.changes import Change, Key
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.source import StoredRows
from reldens_admin.workspace.tables import unpulled_tables

Kind = type[Record]
#: The kinds of record that rules judge, by the name that their reports are stored under.
KINDS = {cls.__name__: cls for cls in record_rules()}
_RULES = [rule for rules in record_rules().values() for rule in rules]
_FACTS = {each for rule in _RULES for fact in rule.facts for each in fact.with_parts}


def _stamp_name(fact: Fact[object]) -> str:
    return f"fact:{fact.name}"


def stamps_touched(changes: Sequence[Change]) -> set[str]:
    """The stamps to renew, so that no process keeps a fact that the changes may have altered."""
    return {_stamp_name(fact) for fact in _FACTS if any_touched(fact.columns, changes)}


@lru_cache(maxsize=4 * len(_FACTS))
def _stored_fact(fact: Fact[object], stamp: str) -> object:
    return fact.value(StoredRows(), Judge(Workspace.load()).value_of)


@cache
def _rules(kind: Kind, unpulled: frozenset[str]) -> list[Rule]:
    """A table that waits for a pull looks empty, so nothing that reads it can be judged."""
    return [
        rule
        for rule in (record_rules()[kind] if unpulled.isdisjoint(tables_of(kind)) else ())
        if unpulled.isdisjoint(each.table for fact in rule.facts for each in fact.columns)
    ]


class Judge:
    """Checks records as some changes leave them, whether or not those have been saved."""

    def __init__(self, workspace: Workspace, changes: Sequence[Change] = ()) -> None:
        self._workspace, self._changes = workspace, changes
        self._unpulled = frozenset(unpulled_tables(workspace))
        self.source = StoredRows(changes)
        self.value_of = cache(self._value_of)

    def _value_of(self, fact: Fact[object]) -> object:
        if any_touched(fact.columns, self._changes):
            return fact.value(self.source, self.value_of)
        return _stored_fact(fact, self._workspace.stamp(_stamp_name(fact)))

    def rules(self, kind: Kind) -> list[Rule]:
        return _rules(kind, self._unpulled)

    def check(self, kind: Kind, ids: Collection[int] | None = None) -> dict[int, list[Problem]]:
        """The problems of the records with these ids, or of all, by id."""
        where = {} if ids is None else {"id": ids}
        return check_records(load(kind, self.source, **where), self.rules(kind), self.value_of)

    def check_all(self) -> list[Problem]:
        return [problem for kind in KINDS.values() for problem in flat(self.check(kind))]

    def check_rows(self, keys: Collection[Key]) -> list[Problem]:
        """The problems of the records that these rows are."""
        found = (self.check(kind, _ids(kind, keys)) for kind in KINDS.values())
        return [problem for each in found for problem in flat(each)]


def _ids(kind: Kind, keys: Iterable[Key]) -> set[int]:
    return {pk for table, pk in keys if table == kind.table}


def flat(found: Mapping[int, list[Problem]]) -> list[Problem]:
    return [problem for problems in found.values() for problem in problems]


@dataclass(frozen=True)
class Reach:
    """What some changes can affect of one kind of record."""

    kind: Kind
    #: The records that bring a changed row.
    ids: set[int]
    #: The rules that read a fact that has changed, and so may say otherwise of any record.
    rules: list[Rule]


class RecordCheck:
    def __init__(self, changes: Sequence[Change], workspace: Workspace) -> None:
        self._changes = changes
        self.old = Judge(workspace, [change.reversed() for change in changes])
        self.new = Judge(workspace, changes)

    def _has_changed(self, fact: Fact[object]) -> bool:
        is_due = any_touched(fact.own_columns, self._changes) or any(
            map(self._has_changed, fact.parts)
        )
        return is_due and self.old.value_of(fact) != self.new.value_of(fact)

    def _rules_with_news(self, kind: Kind) -> list[Rule]:
        rules = [
            rule
            for rule in self.new.rules(kind)
            if any(any_touched(fact.columns, self._changes) for fact in rule.facts)
        ]
        # Facts are dear to work out, and a game may have no such record.
        if rules and not self.new.source.may_have(kind.table, kind.only):
            return []
        return [rule for rule in rules if any(map(self._has_changed, rule.facts))]

    def reaches(self) -> Iterator[Reach]:
        for kind in KINDS.values():
            near = [change for change in self._changes if change.table in tables_of(kind)]
            ids = touched(kind, self.new.source, near) if near else set()
            yield Reach(kind, ids, self._rules_with_news(kind))

    def problems(self, also: Collection[Key] = ()) -> tuple[list[Problem], list[Problem]]:
        """Before and after: of all that the changes can affect, and of these rows."""
        before, after = [], []
        for reach in self.reaches():
            kind, in_full = reach.kind, reach.ids | _ids(reach.kind, also)
            found = self.new.check(kind, in_full)
            after += flat(found)
            if reach.rules:
                others = [each for each in load(kind, self.new.source) if each.id not in in_full]
                before += flat(self.old.check(kind, in_full))
                before += flat(check_records(others, reach.rules, self.old.value_of))
                after += flat(check_records(others, reach.rules, self.new.value_of))
            else:
                before += flat(self.old.check(kind, reach.ids))
                before += flat({pk: found[pk] for pk in found.keys() - reach.ids})
        return before, after
