"""Time live publishing in a real Reldens, beside a restart, and what the plugin costs when idle.

TEST_RELDENS_PROJECT=FOLDER python -m pytest -qs --disable-warnings benchmarks/live.py
"""

import statistics
import time

from benchmarks.timing import once
from rooms.models import Room
from tests.played.conftest import Glade, make_glade  # noqa: F401
from tests.support.live import change_setting
from tests.support.uploads import png
from tests.sync.helpers import save_file

pytest_plugins = [f"tests.support.{name}" for name in ("browser", "mysql", "reldens", "live")]

TOWN, SETTING = "reldens-town", "client/ui/uiTarget/x"
SAMPLES, IDLE_SECONDS = 3, 15


def _idle(channel) -> dict[str, float]:
    time.sleep(2)
    before = channel.probe()
    time.sleep(IDLE_SECONDS)
    spent = channel.probe()["cpu"] - before["cpu"]
    return {"cpu": 100 * spent / IDLE_SECONDS, "heap": channel.probe(collect=1)["heap"] / 1e6}


def _publishes(channel, player, client, make_room) -> dict[str, list[float]]:
    """Seconds from the start of the `publish` command until the player's browser has the change."""
    town = Glade(client, Room.objects.get(name=TOWN))

    def until_drawn() -> float:
        player.wait_to_play()
        old = player.instance
        return once(lambda: (channel.publish(), player.wait_for_another(old)))

    def setting(n: int) -> float:
        change_setting(SETTING, str(20 + n))
        has_it = f"reldens.config.get('{SETTING}') === {20 + n}"
        return once(lambda: (channel.publish(), player.page.wait_for_function(has_it)))

    def npc(n: int) -> float:
        save_file(f"custom/sprites/smith-{n}.png", png((200, n, 0), (156, 284)))
        town.place("npc", 14 * 48 + 4 + 2 * n, f"Smith {n}", f"smith-{n}.png")
        seconds = until_drawn()
        assert f"Smith {n}" in player.objects
        return seconds

    def room(n: int) -> float:
        there = {"room": make_room(f"glade-{n}").room.pk, "tile_there": 95, "both_ways": "on"}
        town.place("door", 14 * 48 + 18 + 2 * n, f"Door {n}", "door-a-x2.png", **there)
        seconds = until_drawn()
        assert f"Door {n}" in player.objects
        return seconds

    jobs = {"A setting": setting, "A new NPC and sprite": npc, "A new room and door": room}
    return {name: [job(n) for n in range(SAMPLES)] for name, job in jobs.items()}


def test_live_publishing(channel, live, admin_client, make_glade):  # noqa: F811
    channel.start()
    idle = {"With the plugin": _idle(channel)}
    player = live.join(TOWN)
    times = _publishes(channel, player, admin_client, make_glade)
    assert (player.logins, player.errors) == (1, [])

    live.stop()
    live.remove_plugin()
    change_setting(SETTING, "10")
    times["Publish and restart, until the port opens"] = [once(live.publish)]
    idle["Without it"] = _idle(channel)

    print("\n| Publishing | Median, s | Slowest, s |\n|---|---|---|")
    for name, samples in times.items():
        print(f"| {name} | {statistics.median(samples):.2f} | {max(samples):.2f} |")
    print("\n| The idle game | CPU, % of a core | Heap, MB |\n|---|---|---|")
    for name, cost in idle.items():
        print(f"| {name} | {cost['cpu']:.2f} | {cost['heap']:.1f} |")
