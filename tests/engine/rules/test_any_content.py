"""No content makes the engine model crash."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from reldens_admin.engine import js
from reldens_admin.engine.checks import check_game, check_room
from reldens_admin.engine.columns import unreadable
from reldens_admin.engine.config import WORLD
from reldens_admin.engine.files import Files
from reldens_admin.engine.filter import merge_defaults
from reldens_admin.engine.maps import read_map
from reldens_admin.engine.rows import Animation, Asset
from reldens_admin.engine.versions import VERSIONS
from reldens_admin.engine.vocabulary import RESERVED_KEYS, SCENE_COLUMNS, Kind
from reldens_admin.engine.vocabulary.settings import SETTING_PATHS
from tests.support.rule_cases import ONE_ARRIVAL, START, room, start
from tests.support.scenes import make_game, make_object, make_parent, tiled

ODD = [
    None,
    True,
    False,
    0,
    1,
    2,
    4,
    -1,
    0.5,
    1e308,
    -1e308,
    2**70,
    [],
    {},
    [[]],
    [None],
    {"x": {}},
]
ODD += ["", "4", "true", "1e999", "town", "\ud800", "\0", "é🐉", "²", "__proto__", "9" * 5000]
odd = st.sampled_from(ODD)
words = st.sampled_from([value for value in ODD if isinstance(value, str)])


def values_for(param):
    """Values of the right shape, with nonsense at any depth."""
    if param.fields:
        return odd | objects_of({field.key: field for field in param.fields})
    if param.kind is Kind.TABLE:
        return odd | st.dictionaries(words, values_for(param.item), max_size=2)
    if param.item:
        return odd | st.lists(values_for(param.item), max_size=2)
    return odd


def objects_of(params):
    strays = [*RESERVED_KEYS, "hasState", "x", *(key.upper() for key in params)]
    known = [st.tuples(st.just(key), values_for(param)) for key, param in params.items()]
    members = st.one_of(known) | st.tuples(words | st.sampled_from(sorted(strays)), odd)
    return st.lists(members, max_size=8).map(dict)


def texts(column):
    written = (objects_of(SCENE_COLUMNS[column]) | odd).map(json.dumps)
    # 1e999 is valid JSON that Python does not write.
    infinite = written.map(lambda text: text.replace("1e+308", "1e999"))
    return written | infinite | st.text('{}[]":,1e ', max_size=8)


def judge(game, objects=()):
    scene = game.scene(game.rooms[1], objects)
    check = check_room(scene)
    for problem in check_game(game) + check.problems:
        repair = problem.repair
        stored = f"{problem.key}{problem.message}{problem.fix}"
        stored += f"{repair.label}{repair.value}" if repair else ""
        assert b"\0" not in stored.encode()
        if repair and repair.column in SCENE_COLUMNS:
            assert unreadable(repair.value) is None
    if payload := check.payload:
        assert payload.bytes == len(payload.text().encode()) <= payload.max_bytes
        assert payload.send_all_bytes < payload.state_bytes(10, send_all=True)
        assert b"\0" not in "".join(payload.approximations).encode()
        js.size(merge_defaults(payload.filtered, game.version))


versions = st.sampled_from(list(VERSIONS.values()))


@settings(max_examples=300)
@given(versions, st.integers(1, 9), st.fixed_dictionaries({c: texts(c) for c in SCENE_COLUMNS}))
def test_no_json_column_crashes_it(version, class_type, columns):
    def parts(pk):
        return {
            "id": pk,
            "version": version,
            "client": columns["client_params"],
            "assets": [
                Asset(pk, pk, "spritesheet", "thing_1", "sprite.png", columns["extra_params"])
            ],
            "animations": [Animation(pk, pk, "spin", columns["animationData"])],
        }

    private = js.read_params(columns["private_params"])
    objects = [
        make_object(class_type, columns["private_params"], **parts(1)),
        make_object(class_type, columns["private_params"], **parts(2)),
        make_parent(class_type, json.loads(js.stringify(private)), **parts(3)),
    ]
    town = room(exits=[(2, 1)], arrivals=ONE_ARRIVAL, custom=columns["customData"])
    judge(make_game(town, objects=objects, version=version), objects)


PATHS = [p for p in SETTING_PATHS if p.startswith((WORLD, START, "client/rooms", "server/rooms"))]
PATHS += [WORLD, START, "server/rooms", f"{START}/x/y", f"{WORLD}/collisionsGroupsByType/1", "a//"]
config_values = texts("customData") | st.sampled_from(["Infinity", "-1e999", "1,5", " 1", "nan"])
config_values |= st.fixed_dictionaries(dict.fromkeys(("room_id", "x", "y"), odd)).map(json.dumps)
config_rows = st.tuples(
    st.sampled_from(sorted(PATHS)), config_values, st.none() | st.integers(0, 6)
)


@settings(max_examples=200)
@given(versions, st.lists(config_rows, max_size=6))
def test_no_config_crashes_it(version, rows):
    objects = [make_object(3, {"collisionGroup": 2}, version=version)]
    judge(make_game(config=[*rows, *start()], version=version), objects)


@st.composite
def maps(draw):
    """A sound map with nonsense in a few places, or any bytes."""
    data = tiled({"ground": (), "respawn-area-collisions": range(4), "change-points": [1]}, 2, 2)
    layer, tileset = data["layers"][1], data["tilesets"][0]
    places = [(part, key) for part in (data, layer, tileset) for key in part]
    places += [(layer["data"], 0), (data["layers"], 0), (data, "infinite"), (tileset, "source")]
    for index in draw(st.lists(st.integers(0, len(places) - 1), max_size=3)):
        part, key = places[index]
        part[key] = draw(odd)
    return draw(st.just(json.dumps(data).encode()) | st.binary(max_size=8))


@settings(max_examples=300)
@given(versions, maps())
def test_no_map_crashes_it(version, content):
    files = Files(make_game().files.by_path, lambda digest: read_map(content))
    town = room(exits=[(1, 1)], arrivals=ONE_ARRIVAL)
    objects = [make_parent(layer="respawn-area-collisions", version=version)]
    objects += [make_object(2, tile_index=1, version=version)]
    judge(make_game(town, config=start(), version=version, files=files), objects)
