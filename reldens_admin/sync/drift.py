"""Where an environment differs from the workspace, apart from releases and pending changes."""

from collections.abc import Hashable, Iterator, Mapping

from django.utils import timezone
from django.utils.text import capfirst, get_text_list

from reldens_admin.sync import baseline, environments, releases, rows
from reldens_admin.sync.merge import merge
from reldens_admin.sync.merge.conflicts import Choices, Side
from reldens_admin.sync.models import Environment
from reldens_admin.sync.visit import Visit
from reldens_admin.workspace import tables
from reldens_admin.workspace.changes import Key, Row
from reldens_admin.workspace.keys import KeyIndex, key_columns
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.ownership import parent_key
from reldens_admin.workspace.portable import Portable, in_words

_KEPT = 200


def _by_name(game: KeyIndex, table: str) -> dict[Hashable, Row]:
    portable = Portable(game)
    found = game.rows((table, pk) for pk in sorted(game.all_ids(table)))
    return {portable.name(*key): row for key, row in found.items()}


def differences(ours: KeyIndex, theirs: KeyIndex, table_names: list[str]) -> Iterator[str]:
    """In words. A row that only one side has stands for its parts."""
    sides = {Side.OURS: ours, Side.THEIRS: theirs}
    portables = {side: Portable(game) for side, game in sides.items()}
    alone: dict[Side, set[Key]] = {side: set() for side in sides}
    for table in table_names:
        noun = capfirst(str(tables.all_tables()[table]._meta.verbose_name))
        named = {side: _by_name(game, table) for side, game in sides.items()}
        for name in named[Side.OURS] | named[Side.THEIRS]:
            forms = {side: named[side][name] for side in sides if name in named[side]}
            if len(forms) > 1:
                if columns := _differing(table, forms, portables):
                    yield f"{noun} {in_words(name)} differs in {get_text_list([*columns], 'and')}."
                continue
            ((side, row),) = forms.items()
            alone[side].add((table, row[rows.id_column(table)]))
            above = [parent_key(table, row), *rows.targets(table, row, key_columns(table))]
            if alone[side].isdisjoint(above):
                yield f"{noun} {in_words(name)} is only in {side.who}."


def _differing(table: str, forms: Mapping[Side, Row], games: Mapping[Side, Portable]) -> list[str]:
    ours, theirs = (games[side].row(table, row) for side, row in forms.items())
    columns = [column for column in ours if ours[column] != theirs[column]]
    return ["content"] if columns and table == FILES else columns


def compare(environment: Environment) -> None:
    """Read the environment, and note its releases and its drift."""
    visit = Visit(environment)
    standing, table_names = visit.standing, list(baseline.pulled_tables())
    patches = [(str(release), releases.patch_of(release)) for release in standing.lacking]
    with visit.tables(Choices(otherwise=Side.THEIRS)) as target:
        list(merge(patches, target))
        found = list(differences(standing.known, target.index, table_names))
    environments.note_records(environment, standing.records)
    environment.update(compared_at=timezone.now(), drift=found[:_KEPT], drift_count=len(found))
