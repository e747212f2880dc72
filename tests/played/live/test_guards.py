"""Whatever the channel brings, the game goes on running."""

from tests.support.live import digest, eventually

SPRITE, ALFRED = "custom/sprites/new.png", "custom/sprites/people-b-x2.png"


def written(path, content=b"new", before=None):
    return {"path": path, "before": before and digest(before), "after": digest(content)}


def files_under(folder):
    paths = (path for name in ("theme", "dist") for path in (folder / name).rglob("*"))
    return {
        path: path.stat().st_mtime_ns for path in [*paths, folder / "index.js"] if path.is_file()
    }


def test_bad_commands_are_refused_with_a_reason_and_write_nothing(channel, live, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (live.folder / "theme/default/assets/custom/away").symlink_to(outside)
    (live.folder / "dist/assets/maps/away").symlink_to(outside)
    channel.start()
    before = files_under(live.folder)

    def refusal(verb="publish", **arguments):
        result = channel.ask(verb, b"new", **arguments)
        assert result["state"] == "failed"
        return result["reason"]

    assert "no verb “run”" in refusal("run")
    assert "no verb “constructor”" in refusal("constructor")
    assert "Update the plugin" in refusal(protocol=2)
    assert "not a list" in refusal(files="maps/a.json")
    assert "cannot reload “features”" in refusal(reload=["features"])
    paths = ("maps/../../a.json", f"{outside}/a.png", "custom/a.js", "html/a.png", "maps/.a.json")
    for path in (*paths, "maps\\..\\a.json", "maps//a.json", "maps/a.js\0.png", "maps/a.png\n", 7):
        assert "is not an asset" in refusal(files=[written(SPRITE), written(path)])
    for path in ("custom/away/a.png", "custom/away/deeper/a.png", "maps/away/a.png"):
        assert "leads out of the assets" in refusal(files=[written(SPRITE), written(path)])
    assert "did not arrive whole" in refusal(files=[written(SPRITE, b"never sent")])
    assert "Someone else has changed" in refusal(files=[written(ALFRED, before=b"another")])
    assert files_under(live.folder) == before
    assert list(outside.iterdir()) == []

    assert channel.ask("publish", b"new", files=[written(SPRITE)])["state"] == "live"
    assert files_under(live.folder).keys() - before.keys() == {
        live.folder / root / SPRITE for root in ("theme/default/assets", "dist/assets")
    }


def test_a_game_that_was_down_catches_up_on_the_last_version_of_each_file(channel, live):
    channel.start()
    live.stop()
    first = channel.queue("publish", b"one", files=[written(SPRITE, b"one")])
    bad = channel.queue("publish", b"new", files=[written("../a.png")])
    second = channel.queue("publish", b"two", files=[written(SPRITE, b"two", before=b"one")])
    move = channel.queue("move", player_id=1, room="reldens-town", x=1, y=1)
    channel.start()
    states = [channel.result(command)["state"] for command in (first, bad, second, move)]
    assert states == ["live", "failed", "live", "skipped"]
    assert (live.folder / "dist/assets" / SPRITE).read_bytes() == b"two"
    listed = channel.database.query("SELECT path, digest FROM reldens_admin_assets")
    assert dict(listed)[SPRITE] == digest(b"two")


def test_the_game_outlives_a_lost_database_and_then_takes_what_it_missed(channel, live, relay):
    channel.start()
    with channel.bots("reldens-town", 1) as bots:
        bots.do("enter")
        bots.settled(1)
        with relay.cut():
            eventually(lambda: "The channel is down" in live.log)
            command = channel.queue("publish", reload=["config"], all_rooms=True, when="now")
            assert "reldens-town" in channel.probe()["rooms"]
            assert channel.results(command) == []
        assert channel.result(command)["state"] == "live"
        bots.settled(2)


def test_each_process_applies_a_release_and_only_one_moves_a_player(channel, live, twin):
    channel.start()
    twin.start()
    path = "client/ui/uiTarget/x"
    channel.database.query("UPDATE config SET value = 77 WHERE path = 'ui/uiTarget/x'")
    command = channel.queue("publish", b"new", files=[written(SPRITE)], reload=["config"])
    eventually(lambda: channel.results(command)[1:])
    assert [result["state"] for result in channel.results(command)] == ["live", "live"]
    assert [channel.setting(path), twin.setting(path)] == [77, 77]
    assert (twin.game.folder / "dist/assets" / SPRITE).read_bytes() == b"new"
    with channel.bots("reldens-town", 1) as bots:
        bots.do("enter")
        (bot,) = bots.settled(1)
        command = channel.queue("move", player_id=bot["id"], room="reldens-town", x=600, y=400)
        eventually(lambda: channel.results(command)[1:])
        assert {result["state"] for result in channel.results(command)} == {"live", "skipped"}
        eventually(lambda: bots.do("look")[0]["place"] == ["reldens-town", 600, 400])
