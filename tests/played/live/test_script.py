def test_the_stock_client_runs_the_script_with_no_rebuild(live):
    live.restart()
    player = live.join("reldens-town")
    assert player.page.evaluate("reldens.userData.reldensAdmin")
    assert "Reldens Admin:" not in live.log
