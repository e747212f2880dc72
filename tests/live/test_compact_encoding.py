"""The plugin's encoder and the client script's expander, under plain Node."""

import json
import random
import shutil
import subprocess

import pytest

from reldens_admin.engine.compact import compact_size
from tests.support.games import EDGE, ROOT, shared

_MODULES = """
const { compact } = require("./compact");
const { expand, install } = require("./client/expand");
const input = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
"""


def in_node(expression, given=None):
    if not shutil.which("node"):
        pytest.skip("node is not on the PATH")
    command = ["node", "--eval", f"{_MODULES} console.log(JSON.stringify({expression}));"]
    folder, text = ROOT / "reldens_admin/live/plugin", json.dumps(given).encode()
    done = subprocess.run(command, cwd=folder, input=text, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def recordings():
    folders = EDGE / "expected", shared("sample/expected")
    return [path.read_text() for folder in folders for path in folder.glob("*.filtered.json")]


def made_up():
    draw = random.Random(1)
    alphabets = ("a", "ab", '0123456789,:"', "añ語😀\x00\ufeff ", "".join(map(chr, range(1, 2000))))
    sizes = (0, 1, 30, 257, 258, 259, 5000, 70_000)
    return [
        json.dumps(["".join(draw.choices(alphabet, k=size))], ensure_ascii=False)
        for alphabet in alphabets
        for size in sizes
    ]


@pytest.mark.parametrize("make_texts", [recordings, made_up])
def test_what_is_compacted_expands_to_the_same_text_and_is_never_larger(make_texts):
    texts = make_texts()
    sent = in_node("input.map(compact)", texts)
    assert in_node("input.map(expand)", sent) == texts
    assert all(len(s.encode()) <= len(t.encode()) for s, t in zip(sent, texts, strict=True))


def test_the_preview_is_within_a_hundredth_in_every_recorded_room():
    texts = recordings()
    assert len(texts) > 20
    for text, sent in zip(texts, in_node("input.map(compact)", texts), strict=True):
        assert len(sent.encode()) < len(text.encode())
        assert compact_size(text) == pytest.approx(len(sent.encode()), rel=0.01)


def test_data_too_small_to_gain_stays_plain():
    assert in_node("compact('{}')") == "{}"
    assert compact_size("{}") == 2


@pytest.mark.parametrize("options", [{"level": 0}, {"level": 1}, {"strategy": 4}, {"memLevel": 1}])
def test_every_kind_of_deflated_block_is_read(options):
    round_trip = """input.texts.filter((text) => {
        const data = require("node:zlib").deflateRawSync(text, input.options);
        const bytes = require("./client/inflate").inflate((at) => (data[at >> 3] >> (at % 8)) & 1);
        return Buffer.from(bytes).toString() === text;
    }).length"""
    texts = made_up()
    assert in_node(round_trip, {"texts": texts, "options": options}) == len(texts)


def test_data_that_is_cut_short_raises_and_does_not_hang():
    attempt = (
        "(() => { try { expand(compact(input).slice(0, -9)) } catch (e) { return e.message } })()"
    )
    assert "cut short" in in_node(attempt, recordings()[0])


@pytest.mark.parametrize("steps", ["arrive(), join()", "join(), arrive()"])
def test_the_client_reads_json_whenever_the_state_arrives(steps):
    read = f"""(() => {{
        const state = {{ sceneData: undefined }};
        const arrive = () => (state.sceneData = compact(input));
        const join = () => install({{ events: {{ on: (_, listener) => listener({{ state }}) }} }});
        return {steps}, state.sceneData;
    }})()"""
    text = recordings()[0]
    assert in_node(read, text) == text
