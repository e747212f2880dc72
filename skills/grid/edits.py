"""What somebody has typed into a grid. It is all that the page sends, however large the grid."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

#: The columns. A stat's is its key after `GAIN`.
EXPERIENCE, TITLE, SKILLS, GAIN = "experience", "title", "skills", "gain:"
#: Not shown. It is `YES` for a level that has a row of its own.
KEPT, YES = "kept", "yes"


class Typed(NamedTuple):
    #: The cell as this person saw it, so that another's edit is not written over.
    seen: str
    text: str


@dataclass
class Edits:
    #: By level, and then by column.
    cells: dict[int, dict[str, Typed]] = field(default_factory=dict)
    #: The keys of stats that are shown although no level raises them yet.
    stats: list[str] = field(default_factory=list)
    #: None leaves the set as it is.
    fills_gaps: bool | None = None

    def __bool__(self) -> bool:
        return bool(self.cells) or self.fills_gaps is not None

    def __str__(self) -> str:
        return json.dumps(vars(self), separators=(",", ":"))

    @classmethod
    def parse(cls, text: str) -> "Edits":
        """Raises ValueError for anything that the page could not have sent."""
        try:
            edits = cls(**json.loads(text or "{}"))
            edits.cells = {
                int(level): {column: Typed(*pair) for column, pair in cells.items()}
                for level, cells in edits.cells.items()
            }
            texts = [text for cells in edits.cells.values() for c in cells.values() for text in c]
            "".join(edits.stats + texts).encode()
        except (TypeError, AttributeError, ValueError, RecursionError):
            raise ValueError("The edits of the levels were damaged. Reload the page.") from None
        return edits
