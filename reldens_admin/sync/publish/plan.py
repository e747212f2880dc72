"""The releases that an environment lacks, translated to its ids and checked against its content."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from reldens_admin.sync import releases, reversals, rows
from reldens_admin.sync.export.migration import migration
from reldens_admin.sync.export.records import Recording
from reldens_admin.sync.merge import merge
from reldens_admin.sync.merge.conflicts import Choices
from reldens_admin.sync.models import Environment, Release, Reversal
from reldens_admin.sync.numbering import Numbering
from reldens_admin.sync.publish.shipment import Shipment, players_of
from reldens_admin.sync.releases import Choose, everything
from reldens_admin.sync.standing import files_of
from reldens_admin.sync.visit import Visit
from reldens_admin.workspace.changes import Change, Key, combine, fingerprint
from reldens_admin.workspace.checks import ChangeCheck
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Workspace


def _moves(moves: Sequence[Change], ids: Mapping[Key, int]) -> Iterator[Change]:
    """With the game's ids of their rooms. One whose room it lacks is left out."""
    numbering = Numbering({key: pk for key, pk in ids.items() if key[0] == rows.ROOMS})
    found = (m for m in moves if all((rows.ROOMS, row["room_id"]) in ids for row in m.rows))
    return map(numbering.change, found)


def _newly_had(visit: Visit) -> list[Release]:
    if visit.environment.is_pulled:
        return visit.standing.found
    uids = [uid for uid, _ in visit.environment.releases]
    return list(visit.standing.had.exclude(uid__in=uids))


@dataclass
class Plan:
    shipment: Shipment
    #: In order. The last is the draft, if there is one.
    releases: list[Release]
    #: Those that the game has got in some other way since it was last seen.
    caught_up: list[Release]
    #: The chosen pending changes, as an unsaved release.
    draft: Release | None
    reversals: list[Reversal]
    mended: list[str]
    #: The game's ids of the rows that it touches, by the workspace's.
    ids: dict[Key, int]
    reverse_sql: str

    @classmethod
    def make(
        cls,
        environment: Environment,
        *,
        choose: Choose = everything,
        through: int | None = None,
        choices: Choices | None = None,
        name: str = "",
        author: object = "",
        by_hand: bool = False,
    ) -> "Plan":
        """It holds the releases up to number `through`, or else all and the chosen changes.

        SQL that is applied `by_hand` cuts no release, so it records none for the pending changes.
        Raises Conflicts.
        """
        visit = Visit(environment)
        with Workspace.reading():
            draft = None if through is not None else releases.draft(name, choose, author=author)
        lacking = [r for r in visit.standing.lacking if through is None or r.number <= through]
        shipped = [*lacking, *filter(None, [draft])]
        names = [f"“{r}”" if r.pk else "the pending changes" for r in shipped]
        caught_up = _newly_had(visit)
        late_files = files_of(caught_up) if visit.source.assets_folder else []
        # A player's id means something only in the database that it was pulled from.
        is_own = environment.is_pulled
        moves = [r.moves if is_own and r.state == Release.State.WAITING else [] for r in shipped]
        players = players_of([move for own in moves for move in own])
        previous = releases.record_before(shipped[0]) if shipped else None

        with visit.tables((choices or Choices()).after(environment.answers)) as target:
            rows.overwrite(players)
            changes = [change for merged in merge(late_files, target) for change in merged]
            patches, made = list(zip(names, map(releases.patch_of, shipped), strict=True)), []
            for release, own, translated in zip(
                shipped, moves, merge(patches, target), strict=True
            ):
                translated = [*translated, *_moves(own, target.ids)]
                changes += translated
                if release.pk or not by_hand:
                    made.append(reversals.of(release, translated))
            changes, title = combine(changes), f"For {environment}: {', '.join(names) or 'nothing'}"
            recording = Recording(list(map(reversals.record, made)), previous)
            sql = migration(changes, title, recording=recording)
            reverse = migration(changes, title, recording=recording, down=True) if by_hand else ""
            check = ChangeCheck(changes)
            decisions = [f"{c.summary} {c.in_words(answer)}" for c, answer in target.decided]
            title = ", ".join(map(str, shipped)) or "Files"
            shipment = Shipment(visit, changes, sql, check.errors, decisions, title)
        return cls(
            shipment,
            shipped,
            caught_up,
            draft,
            made,
            releases.mended_rules(check),
            target.ids,
            reverse,
        )

    @property
    def environment(self) -> Environment:
        return self.shipment.visit.environment

    @property
    def is_empty(self) -> bool:
        is_behind = self.environment.is_pulled and self.caught_up
        left = self.shipment.changes or self.shipment.visit.unwritten or is_behind
        return not (self.releases or left)

    @property
    def obstacle(self) -> str | None:
        if self.is_empty and self.shipment.visit.source.is_live:
            return f"There is nothing to publish: {self.environment} has every change."
        return self.shipment.obstacle

    @property
    def fingerprint(self) -> str:
        drafted = self.draft.changes if self.draft else ()
        return fingerprint(drafted, self.shipment.fingerprint, [r.pk for r in self.releases])

    def remember(self) -> None:
        """Keep what a rollback will need. Call it before the game can get the SQL."""
        with Workspace.locked():
            for reversal in self.reversals:
                reversals.keep(reversal)
                release = reversal.release
                release.mended = sorted({*release.mended, *self.mended})
                release.save(update_fields=["mended"])

    def export(self) -> tuple[str, str]:
        """The SQL and its reverse, of a plan that was made `by_hand`."""
        if errors := self.shipment.errors:
            raise UserError(f"Nothing was exported. {releases.errors_sentence(errors)}")
        self.remember()
        return self.shipment.sql, self.reverse_sql
