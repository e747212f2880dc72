"""The buttons and the animations of the demo game's skills."""

import math

from reldens_admin.demo import pixels
from reldens_admin.demo.pixels import TILE, Picture, Ramp, sketch

_FRAMES = 4
EMBLEMS = {
    "oar": ".......bcc ......bccb .....bccba .....bbba. ....ab.... ...ab..... ..ab...... aab",
    "hook": "....cccc ......bc .....b.c ....b..c ...b.... ..a..... .a...... a.......",
    "flame": "...b.... ...bb... ..bcb.b. .bcccbb. bcc*ccba bc*+*cba abc*cba. .aaaaa..",
    "cross": "..ccc... ..c+b... ccc+bbb. c+++++b. bbb+baa. ..b+a... ..baa...",
}


def button(emblem: str, colour: Ramp) -> Picture:
    picture, draw = pixels.blank(TILE, TILE)
    draw.ellipse((0, 0, TILE - 1, TILE - 1), pixels.BLUE[0], pixels.INK)
    picture.alpha_composite(figure := sketch(EMBLEMS[emblem], abc=colour), _centred(figure))
    return picture


def _centred(figure: Picture) -> tuple[int, int]:
    return (TILE - figure.width) // 2, (TILE - figure.height) // 2


def orb(colour: Ramp) -> list[Picture]:
    """It swells and shrinks as it flies."""
    frames = []
    for radius in (3, 4, 5, 4):
        frame, draw = pixels.blank(TILE, TILE)
        for inset, shade in enumerate(colour):
            draw.circle((TILE // 2, TILE // 2), radius - inset, shade)
        frames.append(frame)
    return frames


def burst(colour: Ramp) -> list[Picture]:
    """Eight sparks that fly apart and fade."""
    frames = []
    for step in range(_FRAMES):
        frame, draw = pixels.blank(TILE, TILE)
        for angle in (spark * math.tau / 8 for spark in range(8)):
            x, y = (round(7 + (2 + 1.5 * step) * f(angle)) for f in (math.cos, math.sin))
            draw.rectangle((x, y, x + 1, y + 1), (pixels.GLOW, *reversed(colour))[step])
        frames.append(frame)
    return frames
