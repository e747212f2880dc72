"""Timing the commands that reach a game's database."""

import uuid
from collections.abc import Callable, Sequence

from benchmarks.games import ENEMIES_ID
from benchmarks.server import workspace

PULL = "`pull` from MySQL"
SECOND = "`publish --to`, one object to a second environment"

_RETITLE = f"""
from reldens_admin.workspace.actions import action
with action("Retitle", author="benchmark"):
    row = GameObject.objects.get(pk={ENEMIES_ID})
    row.title = "Wolf {{}}"
    row.save()
"""


def measure(
    postgres_url: str | None, game_urls: Sequence[str], command: Callable[..., None]
) -> None:
    """`command` times one job. The two databases hold the game, and are left as they are."""
    with workspace(postgres_url) as panel:
        panel.run("migrate")
        command(PULL, panel, "pull", game_urls[0])
        command("`connect`", panel, "connect", "prod", game_urls[1])
        panel.run("shell", "-c", _RETITLE.format(uuid.uuid4().hex))
        command(SECOND, panel, "publish", "--yes", "--to", "prod")
        command("`status`, two environments", panel, "status")
        command("`rollback`", panel, "rollback", "--yes", "--to", "prod")
        command(
            "`config set`", panel, "config", "set", "client/plugin/run", "1", "--type", "string"
        )
        command("`publish`", panel, "publish", "--yes")
        for _ in range(2):
            panel.run("rollback", "--yes")
