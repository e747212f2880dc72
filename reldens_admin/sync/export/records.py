"""The part of a migration that records its releases in the game, or removes their records."""

from collections.abc import Sequence
from dataclasses import dataclass

from reldens_admin.sync.export.script import Script, expect
from reldens_admin.sync.export.text import find, listed, message, quoted
from reldens_admin.sync.records import Record


def _where(record: Record) -> str:
    return find(record.row, ("scope", "path"))


@dataclass(frozen=True)
class Recording:
    records: Sequence[Record] = ()
    #: The release that the game must have before these.
    previous: Record | None = None

    @property
    def _present(self) -> str:
        any_of = " OR ".join(f"({_where(record)})" for record in self.records)
        return f"(SELECT COUNT(*) FROM `config` WHERE {any_of} FOR UPDATE)"

    def check(self, script: Script, *, down: bool) -> None:
        if self.previous and not down:
            complaint = f"{self.previous.title} must be applied first"
            script.check([expect("config", _where(self.previous), complaint)])
        if self.records[1:]:
            complaint = message("some of these releases are applied already")
            script.check([f"IF({self._present} IN (0, {len(self.records)}), NULL, {complaint})"])
        if self.records:
            script.comment(f"Write nothing if the game {'lacks' if down else 'has'} the record")
            script.add(f"SET @safe = @safe AND {self._present} {'>' if down else '='} 0")

    def write(self, script: Script, *, down: bool) -> None:
        for record in self.records:
            script.comment(f"{'Forget' if down else 'Record'} {record.title}")
            row = record.row
            script.add(
                f"DELETE FROM `config` WHERE @safe AND {_where(record)}"
                if down
                else f"INSERT INTO `config` ({quoted(row)})\n"
                f"  SELECT {listed(row.values())} FROM DUAL WHERE @safe"
            )
