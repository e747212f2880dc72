"""The settings' paths as folders to browse."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Folder(NamedTuple):
    scope: str
    #: What the paths inside start with: "ui/chat/", or "" for a whole scope.
    prefix: str
    size: int

    @property
    def depth(self) -> int:
        return self.prefix.count("/")

    @property
    def name(self) -> str:
        return self.prefix.split("/")[-2] if self.prefix else self.scope


def _below(scope: str, prefix: str, paths: list[str], opened: str) -> Iterator[Folder]:
    rests = (path[len(prefix) :] for path in paths if path.startswith(prefix))
    sizes = Counter(rest.partition("/")[0] for rest in rests if "/" in rest)
    for name in sorted(sizes, key=str.lower):
        folder = Folder(scope, f"{prefix}{name}/", sizes[name])
        yield folder
        if opened.startswith(folder.prefix):
            yield from _below(scope, folder.prefix, paths, opened)


def visible_folders(rows: Iterable[tuple[str, str]], scope: str, prefix: str) -> Iterator[Folder]:
    """The scopes of these (scope, path) pairs, their top folders, and one open branch."""
    paths: dict[str, list[str]] = {}
    for name, path in rows:
        paths.setdefault(name, []).append(path)
    for name in sorted(paths, reverse=True):  # server, the shorter, comes before client.
        yield Folder(name, "", len(paths[name]))
        yield from _below(name, "", paths[name], prefix if name == scope else "")
