from itertools import count

from reldens_admin.engine.js import JsonObject


def make_names_unique(parts: list[JsonObject], noun: str) -> list[str]:
    """The client finds layers and tilesets by name. Returns a note for each that is renamed."""
    taken, seen, notes = {part["name"] for part in parts}, set(), []
    for part in parts:
        if (name := part["name"]) in seen:
            part["name"] = next(new for n in count(2) if (new := f"{name}-{n}") not in taken)
            taken.add(part["name"])
            notes.append(f"Renamed a second {noun} “{name:.60}” to “{part['name']:.70}”.")
        seen.add(name)
    return notes
