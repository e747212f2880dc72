"""Checking the images and sounds that people bring."""

import io
import re
from pathlib import PurePosixPath

from PIL import Image

from reldens_admin.engine.files import AUDIO_SUFFIXES
from reldens_admin.engine.js import JsonObject
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import GameFile
from reldens_admin.workspace.storage import IMAGE_FORMATS

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
SOUND_SUFFIXES = tuple(f".{suffix}" for suffix in AUDIO_SUFFIXES)
MAX_PIXELS = 8192**2
#: How MP3 (with a tag, or bare like AAC), Ogg, WAV, MP4, FLAC and WebM files begin.
_SOUND = re.compile(rb"(?s)ID3|\xff[\xe0-\xff]|OggS|RIFF.{4}WAVE|.{4}ftyp|fLaC|\x1aE\xdf\xa3")


def check_image(name: str, content: bytes) -> None:
    if PurePosixPath(name).suffix.lower() not in IMAGE_SUFFIXES:
        raise UserError(f"{name} is not named as an image. Use a PNG, JPEG, GIF or WebP file.")
    too_large = UserError(f"{name} has more than {MAX_PIXELS:,} pixels. Split it into several.")
    try:
        with Image.open(io.BytesIO(content), formats=IMAGE_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            image.load()
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise UserError(f"{name} is damaged, or is not a PNG, JPEG, GIF or WebP image.") from None


def as_png(content: bytes) -> bytes:
    """A checked image, for a name that the game gives the ending .png."""
    with Image.open(io.BytesIO(content), formats=IMAGE_FORMATS) as image:
        if image.format == "PNG":
            return content
        image.convert("RGBA").save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def check_sound(name: str, content: bytes) -> None:
    formats = "MP3, Ogg, WAV, M4A, AAC, Opus, FLAC or WebM"
    if PurePosixPath(name).suffix.lower() not in SOUND_SUFFIXES:
        raise UserError(f"{name} is not named as a sound. Use an {formats} file.")
    if not _SOUND.match(content):
        raise UserError(f"{name} is damaged, or is not an {formats} sound.")


def strip_frames(file: GameFile) -> JsonObject:
    """A strip of squares, or else one picture."""
    width, height = file.width or 1, file.height or 1
    side = width if width % height else height
    return {"frameWidth": side, "frameHeight": height, "start": 0, "end": width // side - 1}
