"""Changing many files of a folder, or none of them."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path


def _make_folders(folder: Path, undo: ExitStack) -> None:
    for missing in [each for each in (folder, *folder.parents) if not each.exists()][::-1]:
        missing.mkdir()
        undo.callback(missing.rmdir)


class Staging:
    """Files wait in a hidden folder, and those that they replace go there until all are in."""

    def __init__(self, root: Path, waiting_room: Path) -> None:
        self._root = root
        self._spare = (waiting_room / str(number) for number in count())
        self._drafts: dict[str, Path] = {}
        self._removed: list[str] = []

    def write(self, place: str, content: bytes) -> None:
        self._drafts[place] = draft = next(self._spare)
        draft.write_bytes(content)

    def remove(self, place: str) -> None:
        self._removed.append(place)

    def swap(self) -> None:
        def move(source: Path, target: Path) -> None:
            source.replace(target)
            undo.callback(target.replace, source)

        with ExitStack() as undo:
            # First, since a new file's name may differ from an old one's only in case.
            for place in self._removed:
                move(self._root / place, next(self._spare))
            for place, draft in self._drafts.items():
                _make_folders((target := self._root / place).parent, undo)
                if target.is_file():
                    move(target, next(self._spare))
                move(draft, target)
            undo.pop_all()
        for place in self._removed:
            for folder in Path(place).parents[:-1]:
                with suppress(OSError):  # It is not empty.
                    (self._root / folder).rmdir()


@contextmanager
def staged(root: Path) -> Iterator[Staging]:
    with ExitStack() as undo:
        _make_folders(root, undo)
        waiting_room = Path(tempfile.mkdtemp(prefix=".export-", dir=root))
        try:
            yield (staging := Staging(root, waiting_room))
            staging.swap()
        finally:
            shutil.rmtree(waiting_room)
        undo.pop_all()
