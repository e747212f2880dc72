"""The size of scene data in the plugin's compact encoding, which is `live/plugin/compact.js`."""

import math
import zlib

_MARK = "Z"
_BITS_A_CHARACTER = 7


def compact_size(json: str) -> int:
    plain = json.encode()
    deflater = zlib.compressobj(level=9, wbits=-zlib.MAX_WBITS, strategy=zlib.Z_FILTERED)
    deflated = deflater.compress(plain) + deflater.flush()
    return min(len(_MARK) + math.ceil(len(deflated) * 8 / _BITS_A_CHARACTER), len(plain))
