"""The icons of the demo game's items."""

from reldens_admin.demo import pixels
from reldens_admin.demo.pixels import GOLD, LEAF, PLUM, RED, STONE, TEAL, WATER, WOOD, Picture

_COINS = """
    ...bccb..... ..bc**cb.... ..bc*ccb.... ..abccbabb.. ...aaaac*cb.
    .bccb.bc*ccb bc**cbabccba bc*ccb.aaaa. abccba...... .aaaa.......
"""
_CUP = """
    ...+..+..... ....+..+.... ...+..+..... .ffffffff... .ebccccbeff.
    .feeeeeed..f .feeeeeed..e .feeeeeedee. ..eeeeed.... dddddddddd..
"""
_LANTERN = """
    ...dddd... ..d....d.. ..deffed.. .deeeeeed. .d.cccc.d. .dcc**ccd.
    .dc*++*cd. .dc*++*cd. .dbc**cbd. .deeeeeed. ..dddddd..
"""
_PICK = """
    ...fffee.... .ffeeeeeed.. fe...bc..ed. e....bc...d. .....bc..... .....bc.....
    .....bc..... .....bc..... .....ab..... .....ab..... .....aa.....
"""
_CUTLASS = """
    ..........ff .........ffe ........ffed .......ffed. ......ffed.. .....ffed...
    ..c.ffed.... ..cbfed..... ...bbd...... ..aabbb..... .aa......... ba..........
"""
_LUMP = """
    ...bccb... ..bc+ccb.. .bc++ccbb. .bcccbbbba bbccbbbbba bbbbbbbbaa .abbbbaaa. ..aaaaa...
"""
_SPORES = """
    ....cb...... ....ba...cb. .cb......ba. .ba..bcb.... ....bc+cb...
    ....abcba.cb .cb..aaa..ba .ba.........
"""
_FLASK = """
    ...dd... ...ff... ...ff... ..f..f.. .f....f. fbc+bbbf fbcbbbbf fbbbbbaf .faaaaf. ..ffff..
"""
_ART = {
    "coins": (_COINS, GOLD),
    "kelp_tea": (_CUP, LEAF),
    "storm_lantern": (_LANTERN, GOLD),
    "pickaxe": (_PICK, WOOD),
    "jelly": (_LUMP, WATER),
    "spores": (_SPORES, PLUM),
    "amber": (_LUMP, GOLD),
    "cutlass": (_CUTLASS, TEAL),
    "ember_tonic": (_FLASK, RED),
}


def icon(key: str) -> bytes:
    text, colour = _ART[key]
    figure = pixels.sketch(text, abc=colour, **{"def": STONE})
    frame: Picture = pixels.blank(pixels.TILE, pixels.TILE)[0]
    frame.paste(figure, ((frame.width - figure.width) // 2, (frame.height - figure.height) // 2))
    return pixels.png(pixels.zoomed(pixels.outlined(frame)))
