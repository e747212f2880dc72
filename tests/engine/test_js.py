import json
import shutil
import subprocess

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from reldens_admin.engine import js
from reldens_admin.engine.maps import MapError, read_map
from tests.support.scenes import tiled


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("[1.0,-0,1e21,1e-7,0.000001,1e20]", "[1,0,1e+21,1e-7,0.000001,100000000000000000000]"),
        ("[12345678901234567890,1e400,1.50]", "[12345678901234567000,null,1.5]"),
        (
            '{"b":1,"10":2,"2":3,"02":4,"4294967295":5}',
            '{"2":3,"10":2,"b":1,"02":4,"4294967295":5}',
        ),
        ('{"a":1,"b":2,"a":3}', '{"a":3,"b":2}'),
        (r'"\u00e9\ud83d\udc09\ud800\u2028\n\u0001"', '"é🐉\\ud800\u2028\\n\\u0001"'),
    ],
)
def test_json_is_written_as_javascript_writes_it(text, written):
    assert js.stringify(js.parse(text)) == written
    assert js.size(js.parse(text)) == len(written.encode())


@given(
    st.recursive(
        st.none()
        | st.booleans()
        | st.integers()
        | st.floats()
        | st.text(st.characters(), max_size=4),
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
        max_leaves=3,
    )
)
@example(2.0)
@example({"a": -0.0})
@example([2.0, 1])
@example(1e-5)
@example(1e16)
@example(float("-inf"))
@example(float("nan"))
@example("\ud800é")
def test_a_size_is_that_of_the_written_text(value):
    assert js.size(value) == len(js.stringify(value).encode())


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not on the PATH")
def test_numbers_and_key_order_agree_with_node():
    texts = []

    @given(
        st.dictionaries(
            st.text(max_size=3) | st.integers(-1, 2**32).map(str),
            st.floats(allow_nan=False, allow_infinity=False) | st.integers() | st.text(max_size=3),
        )
    )
    def collect(value):
        texts.append(json.dumps(value))

    collect()
    script = "process.stdout.write(JSON.stringify(JSON.parse(require('fs').readFileSync(0))))"
    text = f"[{','.join(texts)}]"
    node = subprocess.run(
        ["node", "-e", script], input=text.encode(), capture_output=True, check=True
    )
    assert js.stringify(js.parse(text)) == node.stdout.decode()


@pytest.mark.parametrize("text", ["NaN", "{'a':1}", "\ufeff{}", "[" * 65 + "]" * 65, "[" * 100_000])
def test_what_is_not_json_or_is_too_deep_is_refused(text):
    with pytest.raises(js.JsonError):
        js.parse(text)


@pytest.mark.parametrize("text", [None, "", "{", "0", "null", '""', '{"a":1,"constructor":2}'])
def test_a_column_of_nonsense_reads_as_the_fallback(text):
    assert js.read_column(text, "fallback") == "fallback"


def test_a_map_with_nan_is_not_json_either():
    with pytest.raises(MapError, match="NaN is not a JSON value"):
        read_map(json.dumps(tiled(opacity=float("nan"))).encode())


def test_text_is_spread_in_utf16_units():
    assert js.stringify(js.spread("a🐉")) == r'{"0":"a","1":"\ud83d","2":"\udc09"}'
