import json

import pytest
from django.core.management import call_command

from reldens_admin.engine.vocabulary import WORLD_OPTIONS
from tests.support.games import EDGE

pytestmark = pytest.mark.usefixtures("edge_game")


@pytest.fixture
def printed(capsys):
    def run(*arguments):
        call_command(*arguments)
        return capsys.readouterr().out

    return run


def test_the_world_options_agree_with_what_the_engine_sent(writer):
    recorded = json.loads((EDGE / "expected/edge-empty.filtered.json").read_bytes())["worldConfig"]
    served = writer.get("config/server/rooms/world").json()
    options = [param.key for param in WORLD_OPTIONS if param.key in served]
    assert len(options) == 13
    # As text, since Python finds 1 equal to true.
    assert json.dumps([served[k] for k in options]) == json.dumps([recorded[k] for k in options])
    assert writer.get("config/server").json()["rooms"]["world"] == served


def test_values_are_written_as_javascript_writes_them(writer):
    writer.put("server/a/b", '{"z":1.0,"2":"\\ud800é","1":1e21}', "json")
    assert writer.get("config/server/a/b").text == '{"1":1e+21,"2":"\\ud800é","z":1}'
    assert writer.get("config/server/a/b/z").text == "1"


@pytest.mark.parametrize(
    "path",
    ["config/server", "config/server/rooms", "rooms/edge-empty/payload", "problems", "changes.sql"],
)
def test_an_answer_is_304_until_it_changes(writer, path):
    etag = writer.get(path)["ETag"]
    unchanged = writer.get(path, if_none_match=etag)
    assert (unchanged.status_code, unchanged.content, unchanged["ETag"]) == (304, b"", etag)
    writer.put("server/rooms/world/wallsMassValue", 12345)
    assert writer.get(path, if_none_match=etag).status_code == 200


def test_a_poll_is_two_reads(writer, django_assert_num_queries):
    etag = writer.get("config/client")["ETag"]
    with django_assert_num_queries(2) as captured:
        assert writer.get("config/client", if_none_match=etag).status_code == 304
    assert all(query["sql"].startswith("SELECT") for query in captured.captured_queries)


def test_a_payload_is_what_the_command_prints(writer, printed):
    url, command = "rooms/edge-doors/payload", ("payload", "edge-doors")
    assert [writer.get(url).json()] == json.loads(printed(*command, "--json"))
    assert writer.get(f"{url}?raw=true").text == printed(*command, "--raw")
    assert writer.get(f"{url}?raw=1&send_all=1").text == printed(*command, "--raw", "--send-all")


def test_the_problems_are_what_lint_prints(writer, capsys):
    with pytest.raises(SystemExit):
        call_command("lint", "--json")
    assert writer.get("problems").json() == json.loads(capsys.readouterr().out)


def test_the_changes_are_what_export_prints(writer, printed):
    writer.put("client/shop/name", "Café 🐉")
    sql = writer.get("changes.sql").text
    assert "shop/name" in sql
    assert sql == printed("export")


@pytest.mark.parametrize(
    ("method", "path", "status", "words"),
    [
        ("GET", "config/sever", 404, "no scope named sever"),
        ("GET", "config/server/rooms/%00", 404, "Nothing is set at"),
        ("GET", "config/server?since=%00", 410, "Fetch the whole scope"),
        ("GET", "rooms/nowhere/payload", 404, "no room named nowhere"),
        ("GET", "rooms/edge-fail-object-layer/payload?raw=1", 409, "never opens"),
        ("GET", "rooms/edge-empty/payload?raw=maybe", 422, "raw: "),
        ("GET", "", 404, "/api/v1/docs"),
        ("POST", "nothing", 404, "no such endpoint"),
        ("POST", "config/server", 405, "only GET"),
    ],
)
def test_an_error_is_json_that_names_the_cause(writer, method, path, status, words):
    response = writer.send(method, path)
    assert response.status_code == status
    assert words in response.json()["error"]


def test_a_crash_is_json_and_keeps_its_details_for_the_log(writer, monkeypatch, caplog):
    monkeypatch.setattr("reldens_admin.api.game.load_game", lambda: 1 / 0)
    response = writer.get("problems")
    assert (response.status_code, list(response.json())) == (500, ["error"])
    assert "ZeroDivisionError" in caplog.text
    assert "ZeroDivisionError" not in response.text
