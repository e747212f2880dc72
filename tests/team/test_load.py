"""The load test's audit can fail."""

import json

import pytest

from benchmarks.load import audit


def tables(title, *steps):
    edits = {
        pk: {"table": "objects", "row_id": 1, "action_id": pk}
        | {"before": json.dumps({"title": old}), "after": json.dumps({"title": new})}
        for pk, (old, new) in enumerate(steps)
    }
    rows = {"objects": {1: {"title": title}}, "config": {}}
    return rows | {"workspace_edit": edits, "workspace_action": dict.fromkeys(edits)}


@pytest.mark.parametrize(
    ("after", "problems"),
    [
        (tables("1 a", ("0", "1 a")), []),
        (tables("0"), ["“1 a” was saved 0 times."]),
        (tables("2 b", ("0", "1 a")), ["The history differs from objects."]),
        (tables("1 b", ("0", "1 a"), ("1 a", "1 b")), ["“1 b” overwrote “1 a”."]),
        (tables("3 b", ("0", "1 a"), ("2 b", "3 b")), ["The history of objects 1 has a gap."]),
    ],
)
def test_the_audit_finds_lost_writes_and_a_wrong_history(after, problems):
    assert list(audit(tables("0"), after, ["1 a"])) == problems
