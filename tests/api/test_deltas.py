import json
from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from config.editing import delete_value, set_value
from config.values import type_of
from reldens_admin.api import revisions
from reldens_admin.api.models import Revision
from reldens_admin.engine import js
from reldens_admin.sync.pull import pull
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Action
from reldens_admin.workspace.undo import undo
from tests.support.games import EDGE, read_game

paths = st.sampled_from(["a/b", "a/c", "a/b/c", "a/b/~1", "d/e"])
# Few keys, so that successive values meet at the same ones.
keys = st.sampled_from(["c", "~1", "a/b", ""])
leaves = st.sampled_from([None, True, 1, "1", [], [None]])
objects = st.dictionaries(keys, leaves | st.dictionaries(keys, leaves), min_size=1)
values = objects | leaves
steps = st.one_of(
    st.tuples(st.just("set"), paths, values),
    st.tuples(st.just("delete"), paths),
    st.tuples(st.just("undo")),
    st.tuples(st.just("pull"), st.dictionaries(paths, values, max_size=3)),
)


def pull_config(config):
    edge = read_game(EDGE / "content.sql")
    rows = [
        (pk, "client", path, js.stringify(value), 4)
        for pk, (path, value) in enumerate(config.items(), start=1)
    ]
    tables = {"config_types": edge.tables["config_types"], "config": rows}
    pull(replace(edge, tables=tables), discard=True)


def take(step):
    with suppress(UserError):
        match step:
            case "set", path, value:
                set_value(f"client/{path}", value, type_of(value), author="test")
            case "delete", path:
                delete_value(f"client/{path}", author="test")
            case "pull", config:
                pull_config(config)
            case ("undo",) if Action.objects.exists():
                undo(Action.objects.first(), author="test")


def apply_patch(tree, patch):
    for operation in patch:
        parts = [p.replace("~1", "/").replace("~0", "~") for p in operation["path"].split("/")[1:]]
        node = tree
        for part in parts[:-1]:
            node = node[part]
        assert (parts[-1] in node) == (operation["op"] != "add")
        if operation["op"] == "remove":
            del node[parts[-1]]
        else:
            node[parts[-1]] = operation["value"]


@settings(max_examples=40)
@given(rounds=st.lists(st.lists(steps, min_size=1, max_size=3), min_size=2, max_size=5))
def test_a_client_that_applies_deltas_ends_with_the_same_tree_as_a_full_fetch(writer, rounds):
    with transaction.atomic():
        pull_config({"a/b": {"c": 1}})
        first = writer.get("config/client")
        tree, revision = first.json(), first["ETag"]
        for between_polls in rounds:
            for step in between_polls:
                take(step)
            delta = writer.get(f"config/client?since={revision}").json()
            apply_patch(tree, delta["patch"])
            revision, full = delta["revision"], writer.get("config/client")
            assert json.dumps(tree, sort_keys=True) == json.dumps(full.json(), sort_keys=True)
            assert full["ETag"] == f'"{revision}"'
        transaction.set_rollback(True)


@given(old=objects, new=objects)
def test_a_patch_turns_any_tree_into_any_other(old, new):
    tree = js.detach(old)
    apply_patch(tree, revisions.json_patch(old, new))
    assert json.dumps(tree, sort_keys=True) == json.dumps(new, sort_keys=True)


def test_a_delta_holds_only_what_changed(writer, edge_game):
    revision = writer.get("config/server")["ETag"]
    writer.put("server/rooms/world/maxSubSteps", 2)
    writer.put("server/shop/tax", 0.2)
    writer.delete("server/rooms/world/timeStep")
    assert writer.get(f"config/server?since={revision}").json()["patch"] == [
        {"op": "replace", "path": "/rooms/world/maxSubSteps", "value": 2},
        {"op": "remove", "path": "/rooms/world/timeStep"},
        {"op": "add", "path": "/shop", "value": {"tax": 0.2}},
    ]


def test_the_revisions_that_were_current_longest_ago_are_forgotten(writer, edge_game, monkeypatch):
    monkeypatch.setattr("reldens_admin.api.models.KEPT_REVISIONS", 3)
    etags = {}
    for value in (1, 2, 3, 1, 4):
        writer.put("server/shop/tax", value)
        etags[value] = writer.get("config/server")["ETag"]
    statuses = {v: writer.get(f"config/server?since={e}").status_code for v, e in etags.items()}
    assert statuses == {1: 200, 2: 410, 3: 200, 4: 200}
    assert Revision.objects.filter(scope="server").count() == 3
