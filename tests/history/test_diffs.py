import pytest
from django.template import Context, Template
from django.template.loader import render_to_string

from objects.models import GameObject
from reldens_admin.panel.diffs import Value, lines
from reldens_admin.workspace.changes import Change

ROW = GameObject(
    pk=1, room_id=2, layer_name="ground", object_class_key="a", client_key="a"
).to_row()
NOT_SET = Value(remark="not set")


def changed(column, before, after):
    return Change("objects", 1, ROW | {column: before}, ROW | {column: after})


def shown(column, before, after):
    return [(line.key, line.before, line.after) for line in lines(changed(column, before, after))]


def render(change):
    """With no database, so a query would fail."""
    return render_to_string("panel/diff.html", {"change": change})


def test_json_is_compared_key_by_key_at_any_depth():
    before = '{"same":1,"gone":null,"move":{"maxTiles":3,"minDelay":1},"list":[1]}'
    after = '{"same":1.0,"move":{"maxTiles":"3","minDelay":1},"list":[1,2],"new":{"x":{}}}'
    assert shown("private_params", before, after) == [
        ("move.maxTiles", Value("3"), Value('"3"')),
        ("list", Value("[1]"), Value("[1,2]")),
        ("new.x", NOT_SET, Value("{}")),
        ("gone", Value("null"), NOT_SET),
    ]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (None, "", (Value(remark="NULL"), Value(remark="empty"))),
        ("{}", None, (Value("{}"), Value(remark="NULL"))),
        ('{"a":1}', '{"a":1', (Value('{"a":1}'), Value('{"a":1', "not valid JSON"))),
        ('{"a":1}', '{"a": 1}\r\n', (Value('{"a":1}'), Value('{"a":·1}␍↵\n'))),
        ('{"a":1,"b":2}', '{"b":2,"a":1}', (Value('{"a":1,"b":2}'), Value('{"b":2,"a":1}'))),
        ("[1]", '{"0":1}', (Value("[1]"), Value('{"0":1}'))),
    ],
)
def test_a_change_that_no_key_shows_is_shown_as_text(before, after, expected):
    assert shown("private_params", before, after) == [("", *expected)]


def test_a_flag_reads_as_a_word_unless_it_holds_something_else():
    assert shown("enabled", 0, 2) == [("", Value("No"), Value("2"))]


def test_a_reference_is_shown_by_name_with_two_queries_for_its_table(
    demo_game, django_assert_num_queries
):
    page = Template('{% for change in changes %}{% include "panel/diff.html" %}{% endfor %}')
    with django_assert_num_queries(2):
        text = page.render(Context({"changes": [changed("room_id", 1, 99)] * 3}))
    assert "<code>lantern-bay</code> <i>id 1</i>" in text
    assert "<code></code> <i>id 99</i>" in text


def test_a_new_row_lists_the_fields_that_hold_something(db):
    found = lines(Change("objects", 1, None, ROW))
    assert [line.label for line in found] == ["Room", "Layer", "Key", "Client key", "Enabled"]
    assert all(line.before is None for line in found)


def test_markup_and_lone_surrogates_stay_text():
    page = render(changed("client_params", "{}", r'{"<b>\ud800":"<script>\udc00"}'))
    assert r"&lt;b&gt;\ud800" in page
    assert r"&lt;script&gt;\udc00" in page


def test_a_replaced_image_is_shown_before_and_after():
    old = {"id": 1, "path": "maps/a.png", "digest": "a" * 64, "size": 9, "width": 3, "height": 4}
    page = render(Change("game_files", 1, old, old | {"digest": "b" * 64, "width": 6}))
    assert page.count("<img") == 2
    assert page.index("a" * 64) < page.index("3 × 4 px") < page.index("b" * 64)
