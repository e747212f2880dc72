"""Where the client finds the images that a map names."""

import posixpath

from reldens_admin.engine.files import MAPS


def image_path(image: str) -> str:
    """Inside the assets folder. The name is an address relative to the map, as `./rock.png` is."""
    return posixpath.normpath(MAPS + image)
