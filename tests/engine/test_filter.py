from hypothesis import given
from hypothesis import strategies as st

from reldens_admin.engine import js
from reldens_admin.engine.filter import filter_scene_data, merge_defaults
from reldens_admin.engine.versions import V39_8, V39_9

values = st.sampled_from(
    [0, 1, True, False, None, "", "1", "a", [], [1], {}, {"a": 1}, {"a": True}]
)
names = st.sampled_from(["", "a", "b", "1", 1, None, []])
extras = dict.fromkeys(("p", "q", "7"), values)
objects = st.fixed_dictionaries({"key": names}, optional={"asset_key": names} | extras)
assets = st.fixed_dictionaries(
    {"asset_type": st.sampled_from(["spritesheet", "image"])}, optional=extras
)


def scene_data(objects=(), assets=()):
    return {
        "preloadAssets": {str(n): asset for n, asset in enumerate(assets)},
        "objectsAnimationsData": {f"o{n}": obj for n, obj in enumerate(objects)},
    }


def as_received(data, version):
    return merge_defaults(js.parse(js.stringify(filter_scene_data(data))), version)


def spelled(items):
    """Comparable with no regard to key order, but telling 1 from true."""
    return {index: {k: js.stringify(v) for k, v in item.items()} for index, item in items.items()}


@given(st.lists(objects, max_size=6), st.lists(assets, max_size=4))
def test_on_39_9_merging_gives_back_all_that_the_filter_keeps(objects, assets):
    data = scene_data(objects, assets)
    merged = as_received(data, V39_9)
    named = {
        index: obj
        for index, obj in data["objectsAnimationsData"].items()
        if obj.get("asset_key", "") != "" or obj["key"] != ""
    }
    sheets = {n: a for n, a in data["preloadAssets"].items() if a["asset_type"] == "spritesheet"}
    assert merged.keys() == data.keys()
    assert spelled(merged["objectsAnimationsData"]) == spelled(named)
    assert spelled(merged["preloadAssets"]) == spelled(sheets)


def test_the_39_8_client_overwrites_keys_and_restores_only_entries_with_an_asset_key():
    shared = [{"key": "a", "asset_key": "s", "p": 1}, {"key": "b", "asset_key": "s", "p": 1}]
    twins = [{"key": "t", "p": 1}] * 2
    sheets = [{"asset_type": "spritesheet", "extra_params": "{}"}] * 2
    merged = as_received(scene_data(shared + twins, sheets), V39_8)
    assert merged["objectsAnimationsData"]["o0"] == {"key": "o0", "asset_key": "s", "p": 1}
    assert merged["objectsAnimationsData"]["o2"] == {"key": "t"}
    assert merged["preloadAssets"]["0"] == {"asset_type": "spritesheet"}
