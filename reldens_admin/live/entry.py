"""The one line in a game's index.js that attaches the plugin."""

import re

from reldens_admin.workspace.errors import UserError

FILE = "index.js"
FOLDER = "reldens-admin"

_COMMENT_OR_STRING = re.compile(
    r"""//[^\r\n]*|/\*.*?(?:\*/|\Z)|(['"])(?:\\.|(?!\1)[^\\\r\n])*\1|`(?:\\.|[^\\`])*`""", re.DOTALL
)
_NAME = r"[\w$]+(?:\.[\w$]+)*"
_CALL = re.compile(r"\.\s*createServers\s*\(")
#: The call, where it starts a statement on a line of its own.
_STATEMENT = re.compile(
    rf"^(?P<indent>[ \t]*)(?:(?:const|let|var)\s+[\w$]+\s*=\s*)?(?:(?:return|await|void)\s+)*"
    rf"(?P<server>{_NAME})\s*\.\s*createServers\s*\(",
    re.MULTILINE,
)
#: Code that ends so goes on in the next line, as after `if (…)` or `=>`.
_UNFINISHED = re.compile(
    r"(?:[=>(\[,?:&|+.]|\b(?:else|do|await)|\b(?:if|while|for)\s*\([^\n;{]*\))\Z"
)
_MODULE = re.compile(r"^\ufeff?[ \t]*import\b(?!\s*\()", re.MULTILINE)
_USE = re.compile(rf"""require\(\s*['"`]\./{FOLDER}(?:/|/index(?:\.js)?)?['"`]\s*\)""")
_OWN_LINE = re.compile(
    rf"^[ \t]*{_USE.pattern}\.attach\({_NAME}\);?[ \t]*(?://[^\r\n]*)?(?:\r?\n|\Z)", re.MULTILINE
)


def line_for(server: str) -> str:
    return f"require('./{FOLDER}').attach({server}); // Reldens Admin"


def _code(text: str) -> str:
    """The text with its comments and strings blanked out, and every position the same."""
    return _COMMENT_OR_STRING.sub(lambda found: re.sub(r"[^\r\n]", " ", found[0]), text)


def _is_attached(text: str) -> bool:
    code = _code(text)
    return any(code.startswith("require", use.start()) for use in _USE.finditer(text))


def _cannot(cause: str) -> UserError:
    return UserError(
        f"Nothing was changed: {FILE} {cause}. Add this line yourself, with your ServerManager, "
        f"before its createServers(), and run this again:\n{line_for('appServer')}"
    )


def with_line(text: str) -> str:
    if "\0" in text:
        raise UserError(f"Nothing was changed: {FILE} is not UTF-8, so Node cannot run it either.")
    if _is_attached(text):
        return text
    code = _code(text)
    if _MODULE.search(code):
        raise _cannot("is an ES module, which needs createRequire from node:module for this")
    if (calls := len(_CALL.findall(code))) != 1:
        raise _cannot(f"calls createServers() {'more than once' if calls else 'nowhere'}")
    found = _STATEMENT.search(code)
    if found is None or _UNFINISHED.search(code[: found.start()].rstrip()[-500:]):
        raise _cannot("calls createServers() in the middle of a statement")
    start = found.start()
    if text[start : found.end("indent")] != found["indent"]:
        raise _cannot("calls createServers() after a comment on the same line")
    ending = "\r\n" if text[:start].endswith("\r\n") else "\n"
    return f"{text[:start]}{found['indent']}{line_for(found['server'])}{ending}{text[start:]}"


def without_line(text: str) -> str:
    if _is_attached(rest := _OWN_LINE.sub("", text)):
        raise UserError(
            f"Nothing was changed: {FILE} uses the plugin in a way of its own. Take that out first."
        )
    return rest
