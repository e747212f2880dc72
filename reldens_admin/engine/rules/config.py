"""Config rows that the engine misreads, or that stop the server."""

from collections.abc import Iterator

from reldens_admin.engine import js
from reldens_admin.engine.config import misreading
from reldens_admin.engine.game import Game
from reldens_admin.engine.problems import Fault, Severity, Subject, rule


@rule("config-value", Severity.ERROR, Subject.GAME)
def config_value(game: Game) -> Iterator[Fault]:
    """A value does not mean what it says for its type, such as `no` or `1,5`."""
    for row in game.config_rows:
        if fix := misreading(row.value, row.type):
            read = "NaN" if row.parsed != row.parsed else js.stringify(row.parsed)
            message = f"{row} is “{row.value[:80]}”, which the engine reads as {read}."
            # A second wrong value is a new error, not the one that came in with a pull.
            yield Fault(row, "value", message, fix, key=f"{row.type}:{row.value[:80]}")


@rule("config-short-path", Severity.ERROR, Subject.GAME)
def config_short_path(game: Game) -> Iterator[Fault]:
    """A path has only one segment."""
    for row in game.config_rows:
        if "/" not in row.path:
            message = f"The engine skips {row}, because its path has only one segment."
            yield Fault(row, "path", message, f"Put it in a group, as in general/{row.path}.")


@rule("config-below-scalar", Severity.ERROR, Subject.GAME)
def config_below_scalar(game: Game) -> Iterator[Fault]:
    """A path lies below a plain value with a lower id, which stops the server."""
    for row in game.config.below_scalar:
        message = f"The server will not start: {row} lies below a setting that holds a plain value."
        yield Fault(row, "path", message, "Rename one of the two settings, or delete it.")
