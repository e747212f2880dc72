"""Pixel art from text and simple shapes. It is drawn on 16-pixel tiles and saved at twice that."""

import io
from collections.abc import Sequence

from PIL import Image, ImageChops, ImageColor, ImageDraw

Picture = Image.Image
#: Dark, middle and light shades of one colour.
Ramp = tuple[str, str, str]

TILE = 16
ZOOM = 2

INK = "#2b2238"
SHADOW = "#1c2a4040"
GLOW = "#ffe28a"
WOOD = ("#6b4232", "#9a643f", "#c48d56")
STONE = ("#6f7088", "#9c9fb0", "#c9ccd4")
LEAF = ("#2c6b4a", "#418f4e", "#6ab757")
WATER = ("#3479b5", "#4a9fd0", "#c4ecf2")
RED = ("#973b45", "#c9564d", "#ea8664")
BLUE = ("#3a4c86", "#4f70b0", "#7ba0d4")
TEAL = ("#26626c", "#378a88", "#66bba6")
GOLD = ("#a8682f", "#d99a3c", "#f4cb62")
PLUM = ("#573a7c", "#8256a8", "#b78ad2")
CREAM = ("#c9ae8c", "#ecdab4", "#fff6dc")

_PALETTE = {"#": INK, "*": GLOW, "+": CREAM[2], "=": CREAM[0]}


def blank(width: int, height: int) -> tuple[Picture, ImageDraw.ImageDraw]:
    picture = Image.new("RGBA", (width, height))
    return picture, ImageDraw.Draw(picture)


def sketch(text: str, **ramps: Ramp) -> Picture:
    """Rows of characters, parted by spaces or line ends. A dot is clear.

    Each keyword names the three letters that stand for a ramp's shades: `abc=WOOD`.
    """
    palette = _PALETTE | {
        letter: shade
        for letters, ramp in ramps.items()
        for letter, shade in zip(letters, ramp, strict=True)
    }
    rows = text.split()
    picture, draw = blank(max(map(len, rows)), len(rows))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                draw.point((x, y), ImageColor.getrgb(palette[letter]))
    return picture


def outlined(picture: Picture, colour: str = INK) -> Picture:
    """The picture needs a clear pixel all round."""
    result, _ = blank(*picture.size)
    for step in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        result.paste(colour, mask=ImageChops.offset(picture.getchannel("A"), *step))
    return Image.alpha_composite(result, picture)


def standing(figure: Picture, width: int = TILE, height: int = TILE, lift: int = 0) -> Picture:
    """The figure at the bottom of a frame, with an outline and a shadow."""
    body, _ = blank(width, height)
    left = (width - figure.width) // 2
    body.paste(figure, (left, height - figure.height - 2 - lift))
    frame, draw = blank(width, height)
    draw.ellipse((left - 1, height - 5, width - left, height - 1), SHADOW)
    return Image.alpha_composite(frame, outlined(body))


def sheet(frames: Sequence[Picture], columns: int) -> Picture:
    width, height = frames[0].size
    result, _ = blank(width * columns, height * -(-len(frames) // columns))
    for number, frame in enumerate(frames):
        result.paste(frame, (number % columns * width, number // columns * height))
    return result


def zoomed(picture: Picture) -> Picture:
    return picture.resize((picture.width * ZOOM, picture.height * ZOOM), Image.Resampling.NEAREST)


def png(picture: Picture) -> bytes:
    content = io.BytesIO()
    picture.save(content, "PNG")
    return content.getvalue()
