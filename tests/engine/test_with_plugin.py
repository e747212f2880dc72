"""What the engine model predicts of a game that runs the plugin."""

import pytest

from reldens_admin.engine.checks import check_room
from reldens_admin.engine.config import COMPACT, ValueType
from reldens_admin.engine.insight import weights
from reldens_admin.engine.insight.advice import advise
from reldens_admin.engine.insight.losses import losses
from reldens_admin.engine.insight.traffic import Traffic
from reldens_admin.engine.payload import Payload
from reldens_admin.engine.plugin import Plugin
from reldens_admin.engine.versions import V39_8
from tests.support.scenes import make_game, make_parent

COMPACT_ON = [(COMPACT, "1", ValueType.BOOLEAN)]
#: Their spritesheets are alike.
ENEMIES = [make_parent(instances=9, version=V39_8, id=pk) for pk in (1, 2)]


def checked(plugin, config=()):
    game = make_game(version=V39_8, config=config, plugin=plugin)
    return game, check_room(game.scene(game.rooms[1], ENEMIES))


@pytest.mark.parametrize("plugin", Plugin)
def test_sprites_are_lost_only_without_it(plugin):
    _, check = checked(plugin)
    assert ("sprites-all-alike" in {problem.rule for problem in check.problems}) == (not plugin)
    assert ("extra_params" in {loss.key for loss in losses(check.payload)}) == (not plugin)


@pytest.mark.parametrize("plugin", Plugin)
def test_scene_data_is_resent_only_without_it(plugin):
    game, check = checked(plugin)
    assert bool(Traffic(check.payload, game, players=5).resend_bytes) == (not plugin)
    assert ("resends" in {advice.idea.id for advice in advise(check, game)}) == (not plugin)


@pytest.mark.parametrize("config", [(), COMPACT_ON])
@pytest.mark.parametrize("plugin", Plugin)
def test_data_is_compact_only_with_the_switch_and_the_client_script(plugin, config):
    payload = checked(plugin, config)[1].payload
    is_compact = bool(config) and plugin is Plugin.SERVER_AND_CLIENT
    assert payload.compact_bytes < payload.filtered_bytes / 2
    assert payload.bytes == (payload.compact_bytes if is_compact else len(payload.text()))
    assert payload.sent_bytes(send_all=True) == len(payload.text(send_all=True))
    assert sum(size for _, size in weights.by_section(payload)) == len(payload.text())


def test_advice_counts_what_it_saves_after_compacting():
    def saved(config):
        game, check = checked(Plugin.SERVER_AND_CLIENT, config)
        return advise(check, game)[0].saved_bytes

    assert 0 < saved(COMPACT_ON) < saved(()) / 3


def test_a_processor_gets_the_mended_filter_and_its_result_is_compacted():
    class Chatty:
        def process(self, room_data, filter):
            return filter(room_data) | {"squares": [n * n for n in range(100)]}

    stock = checked(Plugin.SERVER_AND_CLIENT, COMPACT_ON)[1].payload
    payload = Payload(stock.scene, Chatty())
    assert payload.filtered["preloadAssetsDefaults"] == {}
    assert stock.bytes < payload.bytes < payload.filtered_bytes / 2
