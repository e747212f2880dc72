import pytest

from config.values import TYPES
from reldens_admin.workspace.models import Action
from tests.support.config import setting

pytestmark = pytest.mark.usefixtures("edge_game")
SPEED = "server/rooms/world/movementSpeed"


@pytest.mark.parametrize(
    ("value", "named", "label", "stored"),
    [
        (False, None, "boolean", "0"),
        (1e-7, None, "float", "1e-7"),
        ("12", None, "string", "12"),
        ({"a": [None]}, None, "json", '{"a":[null]}'),
        (["a", "b"], "comma_separated", "comma_separated", "a,b"),
    ],
)
def test_a_value_reads_back_as_it_was_put(writer, value, named, label, stored):
    created = writer.put("server/shop/thing", value, named)
    read = writer.get("config/server/shop/thing")
    assert (created.status_code, created.json(), created["ETag"]) == (201, value, read["ETag"])
    row = setting("server/shop/thing")
    assert (row.value, row.type_id) == (stored, TYPES[label])


def test_a_string_is_stored_as_text_of_the_settings_type(writer):
    response = writer.put(SPEED, "90.0")
    assert (response.status_code, response.text, setting(SPEED).value) == (200, "90", "90.0")


def test_the_history_names_the_token(writer):
    writer.put(SPEED, 90)
    assert writer.delete(SPEED).status_code == 204
    assert setting(SPEED) is None
    assert list(Action.objects.values_list("author", flat=True)) == ["token write"] * 2


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ('{"value": "1,5"}', 422, "which the engine reads as 1"),
        ('{"value": true}', 422, "would read true as NaN"),
        ('{"value": null}', 422, "would read null as NaN"),
        ('{"value": 1e999}', 422, "would read Infinity as NaN"),
        ('{"value": 5, "type": "string"}', 422, 'would read 5 as "5"'),
        ('{"value": ["a,b"], "type": "comma_separated"}', 422, 'as ["a","b"]'),
        ('{"value": {"constructor": 1}, "type": "json"}', 422, "as false"),
        ('{"value": "\\ud800", "type": "string"}', 422, "not Unicode"),
        ('{"value": 1, "type": "int"}', 422, "type: Input should be"),
        ('{"value": 1, "tpye": "json"}', 422, "tpye: "),
        ("90", 422, "body: "),
        ("", 422, "body: "),
        ('{"value": NaN}', 400, "NaN is not a JSON value"),
        (b"\xff", 400, "can't decode"),
        pytest.param("[" * 100_000, 400, "levels deep", id="deep"),
        pytest.param(" " * 3_000_000, 413, "at most 2.5 MB", id="large"),
    ],
)
def test_a_bad_body_is_refused_with_its_cause(writer, body, status, words):
    response = writer.send("PUT", f"config/{SPEED}", body)
    assert response.status_code == status
    assert words in response.json()["error"]
    assert not Action.objects.exists()


def test_a_body_may_start_with_a_byte_order_mark(writer):
    assert writer.send("PUT", f"config/{SPEED}", '\ufeff{"value": 90}\r\n').json() == 90


def test_if_match_lets_only_the_first_of_two_writers_through(writer):
    seen = writer.get(f"config/{SPEED}")["ETag"]
    first = writer.put(SPEED, 1, if_match=seen)
    assert writer.put(SPEED, 2, if_match=seen).status_code == 412
    assert writer.delete(SPEED, if_match=seen).status_code == 412
    assert setting(SPEED).value == "1"
    assert writer.delete(SPEED, if_match=first["ETag"]).status_code == 204
    assert writer.put(SPEED, 3, if_match="*").status_code == 412


def test_a_malformed_if_match_is_not_ignored(writer):
    assert writer.put(SPEED, 1, if_match="0123abcd").status_code == 412


def test_if_none_match_creates_without_replacing(writer):
    assert writer.put("server/shop/tax", 1, if_none_match="*").status_code == 201
    assert writer.put("server/shop/tax", 2, if_none_match="*").status_code == 412


def test_a_folder_is_neither_replaced_nor_deleted(writer):
    assert writer.put("server/rooms/world", {}).status_code == 422
    assert writer.delete("server/rooms/world").status_code == 404
    assert not Action.objects.exists()
