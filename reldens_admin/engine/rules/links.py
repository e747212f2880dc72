"""Rows that refer to rows that do not exist."""

from collections.abc import Iterator

from reldens_admin.engine.game import BrokenLink
from reldens_admin.engine.problems import Fault, Severity, Subject, rule


@rule("broken-link", Severity.ERROR, Subject.LINK)
def broken_link(link: BrokenLink) -> Iterator[Fault]:
    """A row belongs to no room or object, or refers to a row that does not exist."""
    what = f"has no {link.target}"
    if link.value is not None:
        what = f"refers to {link.target} {link.value}, which does not exist"
    yield Fault(
        link,
        link.column,
        f"Row {link.id} of {link.table} {what}, so the game cannot use it.",
        f"Choose another {link.target}, or delete the row.",
    )
