"""Writes the reference pages from the code: `python -m tests.support.reference`."""

import os
from pathlib import Path

import django

from reldens_admin.engine.problems import RULES, Blame
from reldens_admin.engine.rules import TOPICS
from reldens_admin.engine.vocabulary import RESERVED_KEYS

DOCS = Path(__file__).resolve().parents[2] / "docs"
COMMAND = "python -m tests.support.reference"
_NOTICE = f"<!-- Written by `{COMMAND}`. Change the code, not this page. -->"

_RULES = """\
# Rules

The forms, the Problems page and `lint` run the same rules.

- An **error** means that the engine fails, or that what you set up cannot work. A save that would
  bring one about is refused. One that came in with a pull does not stop other edits.
- A **warning** means that the game runs, but probably not as meant. You can dismiss it for a row.

One cause gives one problem: while a column holds invalid JSON, for example, its keys are not
judged. A respawn parent is judged as the class of its children. An object "has state" if its
`hasState` is true, or if it is an enemy with no `hasState`.

The panel cannot see a game's plugins. It leaves unknown keys and config paths alone, unless they
are close to known ones. A path in a modifier or a skill must name a stat or a property that every
player has, or else begin with `customData/` or `privateData/`."""

_PARAMETERS = f"""\
# Parameters

These are the keys that Reldens reads from each JSON column. Other keys are kept as they are, for
plugins. A key that is set to `null` is not absent: the engine uses the null.

Players can read every column of rooms and objects except `private_params`.
Its keys are copied onto the server's object,
so it must not have these: {", ".join(f"`{key}`" for key in sorted(RESERVED_KEYS))}.
A respawn parent (class multiple) also takes the keys of its children's class."""

_BLAME = {
    Blame.ANY_EDIT: "",
    Blame.OWN_ROW: " Only an edit of that row is refused.",
    Blame.NO_EDIT: " No edit is refused, since it takes several to move.",
}


def _table(head, rows):
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _page(*blocks):
    return "\n\n".join([_NOTICE, *blocks]) + "\n"


def _topic(module):
    title, _, more = module.__doc__.removesuffix(".").partition(". ")
    rows = [
        (f"`{rule.id}`", rule.severity, rule.summary + _BLAME[rule.blame])
        for rule in RULES.values()
        if rule.check.__module__ == module.__name__
    ]
    table = _table(("Rule", "Severity", "When"), rows)
    return "\n\n".join([f"## {title}", *([f"{more}."] if more else []), table])


def _param_rows(param, path, classes=None):
    classes = param.classes or classes
    notes = [
        f"{param.label}.",
        param.help,
        *(f"`{value}`: {label}." for value, label in param.choices.items()),
        f"From {param.since.name}." if param.since else "",
    ]
    if param.key:
        readers = ", ".join(kind.name.lower() for kind in sorted(classes)) if classes else "all"
        meaning = " ".join(filter(None, notes))
        yield (
            f"`{path}`",
            param.limits or param.kind.description,
            param.default_text,
            meaning,
            readers,
        )
    if param.item:
        yield from _param_rows(param.item, f"{path}.*", classes)
    for field in param.fields:
        yield from _param_rows(field, f"{path}.{field.key}", classes)


def _column(table, field):
    rows = [row for param in field.vocabulary for row in _param_rows(param, param.key)]
    width = 5 if any(param.classes for param in field.vocabulary) else 4
    head = ("Key", "Value", "Default", "Meaning", "Classes")
    return f"## {table}.{field.column}\n\n{_table(head[:width], [row[:width] for row in rows])}"


def pages():
    from reldens_admin.workspace.tables import content_tables  # It needs Django to be set up.

    columns = [
        _column(table, field)
        for table, model in content_tables().items()
        for field in model.columns().values()
        if getattr(field, "vocabulary", ())
    ]
    return {
        "rules.md": _page(_RULES, *map(_topic, TOPICS)),
        "parameters.md": _page(_PARAMETERS, *columns),
    }


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for name, text in pages().items():
        (DOCS / name).write_text(text, encoding="utf-8")
