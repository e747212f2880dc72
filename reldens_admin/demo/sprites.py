"""The frames of everything that moves. Walkers have three each for down, left, right and up."""

from collections.abc import Callable

from PIL import Image, ImageOps

from reldens_admin.demo import pixels
from reldens_admin.demo.pixels import Picture, Ramp, sketch, standing

FAIR = ("#d9946e", "#f5c096", "#f59f8c")
DARK = ("#7d4a35", "#a66a47", "#b8654d")

# Each holds the front, the left side and the back, next to one another.
_PERSON = """
    ...hhhhhh... ...hhhhhh... ...hhhhhh...
    ..hiiihhhh.. ..hiiihhhh.. ..hiiihhhh..
    .hiihhhhhhg. .hiihhhhhhg. .hiihhhhhhg.
    .hhhhhhhhhg. .hhhhhhhhhg. .hhhhhhhhhg.
    .hhsghhsshg. .gsshhhhhhg. .hhhhhhhhhg.
    .gssssssssg. ..sssshhhgg. .hhhhhhhhgg.
    .gs#ssss#sg. ..s#ssshhgg. .ghhhhhhhgg.
    .rs#ssss#sr. .ss#sssrggg. .gghhhhhggg.
    ..tsssssst.. ..sstssrgg.. ..gggggggg..
    ...rssssr... ...rsssr.... ...rggggr...
    ..bcc++bbb.. ...+cbbb.... ..bccbbbbb..
    .bcbb++bbab. ...bbcbba... .bcbbbbbbab.
    .babbbbbbab. ...bbcbba... .babbbbbbab.
    .sauu**uuas. ...uussuu... .sauuuuuuas.
    ..abbbbbba.. ...abbbba... ..abbbbbba..
"""
_LEGS = """
    ...vv..vv... ...vv.vv.... ...vv..vv...
    ...vv..uu... ..vv...vv... ...vv..uu...
    ..uuu....... .uuu...uu... ...uu.......
""", """
    ...vv..vv... ....vvv..... ...vv..vv...
    ...vv..vv... ....vvv..... ...vv..vv...
    ..uuu..uuu.. ...uuuu..... ...uu..uu...
""", """
    ...vv..vv... ...vvvv..... ...vv..vv...
    ...uu..vv... ...vv.vvu... ...uu..vv...
    .......uuu.. ..uuu..uu... .......uu...
"""  # fmt: skip
HATS = {
    "none": ".",
    "straw": """
        .............. .............. .............. ....yzzyyy.... ...yzzyyyyx...
        ...aaaaaaaa... yzzzzyyyyyyyyx .xxyyyyyyyyxx.
    """,
    "pointed": """
        .......cb..... ......cbb..... .....ccbba.... ....ccbbbba... ...ccbbbbbba..
        ...zzzzyyyyy.. bcccbbbbbbbbba .aaaaaaaaaaaa.
    """,
    "cap": """
        .............. .............. .............. ....++++++.... ..+++++++++=..
        ..++++++++==.. ...aaa**aaa... ..##########..
    """,
}
_TOADSTOOL = """
    ....bccbbb.... ....bccbbb.... ....bccbbb....
    ..bcc++bbbbb.. ..bc++bbbbbb.. ..bccbbb++bb..
    .bccb++bb++ba. .bcc++bbb++ba. .bc++bbb++bba.
    bc+bbbbbb++bba bcbbbbbbb++bba bcb++bbbbbbbba
    b++bbb+bbbbbaa b+bbb++bbbbbaa bbbbbbb++bb+aa
    abbbbbbbbbbaaa abbbbbbbbbbaaa abbbbbb++bbaaa
    .aaaaaaaaaaaa. .aaaaaaaaaaaa. .aabbbbbbbaaa.
    ...========... ...========... ...aaaaaaaa...
    ...+#++++#=... ...+#+++++=... ...========...
    ...+#++++#=... ...+#+++++=... ...++++++==...
    ...+++##++=... ...#++++++=... ...+++++++=...
    ....+++++=.... ....+++++=.... ....+++++=....
"""
_FEET = ("....==..==.... ....==", "....==..==.... ....==..==", "....==..==.... ........==")
_BLOB = """
    ....bbbb.... ....bbbb.... ....bbbb....
    ..bbcccbbb.. ..bbcccbbb.. ..bbcccbbb..
    .bc++cbbbbb. .bc++cbbbbb. .bc++cbbbbb.
    .bc+cbbbbbb. .bc+cbbbbbb. .bc+cbbbbbb.
    bbc#bbbb#bba b#cb#bbbbbba bbccbbbbbbba
    bbb#bbbb#bba b#bb#bbbbbba bbbbbbbbbbba
    bbbbb##bbbba bb##bbbbbbba bbbbbbbbbbba
    abbbbbbbbbaa abbbbbbbbbaa abbbbbbbbbaa
    .aaaaaaaaaa. .aaaaaaaaaa. .aaaaaaaaaa.
"""
_ORE = """
    .......z..... ......z+y.... ..z...zzy.... .z+y.fzyyff.. .zyyffzyxeee. ..yxffeeeeed.
    .ffffeeeezyed ffeeeeeeeyxdd feeezyeeeeddd eeeeyxeeedddd .ddddddddddd.
"""
_CHEST_LID = "..vwwwwwwwwv.. .yvwwwwwwwwvy. .yvvvvvvvvvvy. .xuuuuzzuuuux."
_OPEN_LID = ".yvvvvvvvvvvy. .yuuuuuuuuuuy. .yuuuuuuuuuuy. .x#z*z#*z*z#x. .xz*zz*zzz*zx."
_CHEST = " .yvvvvyyvvvvy. .ywwwwxxwwwwy. .yvvvvvvvvvvy. .yvvvvvvvvvvy. .xuuuuuuuuuux."


def _view(text: str, view: int) -> str:
    return " ".join(text.split()[view::3]) + " "


def _walking(frame: Callable[[int, int], Picture]) -> list[Picture]:
    front, left, back = ([frame(view, step) for step in range(3)] for view in range(3))
    return [*front, *left, *map(ImageOps.mirror, left), *back]


def person(clothes: Ramp, hair: Ramp, skin: Ramp, hat: str = "none") -> list[Picture]:
    ramps = {"abc": clothes, "ghi": hair, "rst": skin, "uvw": pixels.WOOD, "xyz": pixels.GOLD}

    def frame(view: int, step: int) -> Picture:
        figure, _ = pixels.blank(14, 21)
        figure.paste(sketch(_view(_PERSON, view) + _view(_LEGS[step], view), **ramps), (1, 3))
        figure.alpha_composite(sketch(HATS[hat], **ramps))
        return standing(figure, height=24)

    return _walking(frame)


def toadstool(cap: Ramp) -> list[Picture]:
    return _walking(
        lambda view, step: standing(sketch(_view(_TOADSTOOL, view) + _FEET[step], abc=cap), 16, 18)
    )


def blob(colour: Ramp) -> list[Picture]:
    def frame(view: int, step: int) -> Picture:
        size = ((14, 8), (12, 9), (12, 11))[step]
        figure = sketch(_view(_BLOB, view), abc=colour).resize(size, Image.Resampling.NEAREST)
        return standing(figure, lift=2 * (step == 2))

    return _walking(frame)


def ore() -> list[Picture]:
    return [standing(sketch(_ORE, xyz=pixels.GOLD, **{"def": pixels.STONE}))]


def chest() -> list[Picture]:
    return [
        standing(sketch(lid + _CHEST, uvw=pixels.WOOD, xyz=pixels.GOLD))
        for lid in (_CHEST_LID, _OPEN_LID)
    ]


def door() -> list[Picture]:
    """It swings inward, onto a lit hall."""
    dark, middle, light = pixels.WOOD
    frames = []
    for width in (11, 8, 5, 1):
        frame, draw = pixels.blank(16, 24)
        draw.rounded_rectangle((0, 1, 15, 30), 4, pixels.STONE[2], pixels.INK)
        draw.rectangle((2, 4, 13, 23), pixels.INK)
        draw.rectangle((3, 5, 12, 23), pixels.GOLD[2])
        draw.rectangle((3, 18, 12, 23), pixels.GOLD[1])
        draw.rectangle((2, 4, 2 + width, 23), middle, dark)
        for x in range(4, 2 + width, 3):
            draw.line((x, 5, x, 22), light)
        for y in (8, 19):
            draw.line((2, y, 2 + width, y), dark)
        draw.line((1 + width, 14, 1 + width, 15), pixels.GLOW)
        frames.append(frame)
    return frames
