"""Timing `export --files` and `import`."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.server import Workspace, workspace


def _retitle(files: list[Path]) -> None:
    for file in files:
        file.write_bytes(file.read_bytes().replace(b"title: Villager", b"title: Neighbour"))


def measure(panel: Workspace, postgres_url: str | None, command: Callable[..., None]) -> None:
    """`command` times one job. `panel` holds the game, and is left as it is."""
    with tempfile.TemporaryDirectory() as folder, workspace(postgres_url) as empty:
        command("`export --files`", panel, "export", "--files", folder)
        empty.run("migrate")
        command("`import`, into an empty workspace", empty, "import", folder)
        rooms = sorted(Path(folder).glob("content/rooms/*.yaml"))
        _retitle(rooms[-1:])
        command("`import`, one room edited", empty, "import", folder)
        _retitle(rooms)
        command("`import`, every room edited", empty, "import", folder)
