"""Whether a statement that the reader does not interpret can be left out without loss."""

import re
from collections.abc import Collection

from reldens_admin.sync.sql.statements import Statement
from reldens_admin.sync.sql.tokens import after, bare, tokenize

#: An INSERT comes here only if its table could not be made out, and END only from a routine
#: with no DELIMITER, whose body would pass for statements.
_OPAQUE = re.compile(
    r"\\\.|(?:INSERT|REPLACE|SOURCE|CALL|EXECUTE|END|ROLLBACK|SET\s++STATEMENT)\b"
    r"|SET\b.*NO_BACKSLASH_ESCAPES",
    re.IGNORECASE | re.DOTALL,
)
_WRITES_NO_ROWS = {"SET", "LOCK", "CREATE", "DROP", "SELECT", "ANALYZE", "OPTIMIZE", "GRANT"}
#: After these words, a statement only reads the tables that it names.
_END_OF_TARGETS = {"UPDATE": "SET", "DELETE": "WHERE"}
_STORED_PROGRAM = re.compile(
    r"CREATE\s++(?:OR\s++REPLACE\s++)?(?:DEFINER\s*+=\s*+\S++\s++)?"
    r"(?:(?P<trigger>TRIGGER)|PROCEDURE|FUNCTION|EVENT)\b",
    re.IGNORECASE,
)


class Skipper:
    def __init__(self, modelled: Collection[str]) -> None:
        self._modelled = set(modelled)
        self._write = re.compile(
            r"\s(?:INTO|UPDATE|DELETE\s++FROM|TRUNCATE(?:\s++TABLE)?)\b"
            rf"[\s`\"]*+(?:\w++[\s`\"]*+\.[\s`\"]*+)?({'|'.join(modelled)})\b",
            re.IGNORECASE,
        )
        #: Tables with a trigger that may write to a modelled table. Dumps add these last.
        self.triggered: set[str] = set()

    def _names_modelled(self, tokens: list[str]) -> bool:
        return not self._modelled.isdisjoint(map(bare, tokens))

    def is_stored_program(self, statement: Statement) -> bool:
        """Defining one runs nothing, but a trigger is noted."""
        match = _STORED_PROGRAM.match(statement.text)
        if match and match["trigger"] and self._names_modelled(tokens := tokenize(statement.text)):
            self.triggered.update(map(bare, after("ON", tokens)[:1]))
        return bool(match)

    def check(self, statement: Statement) -> None:
        """Raise UserError unless the statement leaves the modelled tables as they are."""
        if _OPAQUE.match(statement.text):
            raise statement.needs_running()
        tokens = tokenize(statement.text)
        words = [token.upper() for token in tokens]
        end = _END_OF_TARGETS.get(words[0])
        targets = tokens[: words.index(end)] if end in words else tokens
        if words[0] not in _WRITES_NO_ROWS and self._names_modelled(targets):
            raise statement.needs_running()

    def check_for_run_on(self, statement: Statement) -> None:
        """With a semicolon missing, a skipped statement would swallow the next one."""
        if not self._write.search(statement.text):
            return
        code = " ".join(token for token in tokenize(statement.text) if token[0] != "'")
        if write := self._write.search(code):
            raise statement.error(
                f"this statement runs on into a change to {write[1]}. Is a semicolon missing?"
            )
