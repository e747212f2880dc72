"""`client_params`, sprites and animations, which every player can read."""

from reldens_admin.engine.versions import V39_9_EARLY, ClassType
from reldens_admin.engine.vocabulary import ranges
from reldens_admin.engine.vocabulary.param import Kind, Param, read_by
from reldens_admin.engine.vocabulary.ranges import Range

#: The classes that players talk to.
NPC_KINDS = frozenset({ClassType.NPC, ClassType.TRADER, ClassType.TIMING, ClassType.TELEPORT})

#: The only dialog options that a stock trader acts on.
TRADE_OPTIONS = {name: {"label": name.title(), "value": name} for name in ("buy", "sell")}

# fmt: off
_REPEAT = Param("repeat", Kind.NUMBER, "Repeats", 0, "-1 loops for ever.", range=ranges.OPEN_COUNT)
_HIDE = Param("hideOnComplete", Kind.BOOL, "Hides when finished", False)

EXTRA_PARAMS = (
    Param("frameWidth", Kind.NUMBER, "Frame width (px)", help="Required.", range=ranges.SIDE),
    Param("frameHeight", Kind.NUMBER, "Frame height (px)", default_note="the width", range=ranges.SIDE),
    Param("startFrame", Kind.NUMBER, "First frame", 0, range=ranges.FRAME),
    Param("endFrame", Kind.NUMBER, "Last frame", default_note="the last in the image", range=ranges.OPEN_COUNT),
    Param("margin", Kind.NUMBER, "Margin (px)", 0, range=ranges.GAP),
    Param("spacing", Kind.NUMBER, "Spacing (px)", 0, range=ranges.GAP),
)

ANIMATION_DATA = (
    Param("start", Kind.NUMBER, "First frame", range=ranges.FRAME),
    Param("end", Kind.NUMBER, "Last frame", range=ranges.OPEN_COUNT),
    Param("frameRate", Kind.NUMBER, "Frames a second", default_note="from the config", range=ranges.FRAME_RATE),
    Param("repeat", Kind.NUMBER, "Repeats", help="-1 loops for ever.", range=ranges.OPEN_COUNT),
    _HIDE,
    Param("asset_key", Kind.TEXT, "Sprite key", default_note="the object's sprite"),
)

DIALOG = (
    Param("content", Kind.TEXT, "What it says", multiline=True, can_be_off=True),
    Param("options", Kind.TABLE, "Dialog options", item=Param("", Kind.RECORD, "Option", fields=(
        Param("label", Kind.TEXT, "Button text"),
        Param("value", Kind.SCALAR, "Value", help="The same as the option's id."),
        Param("icon", Kind.TEXT, "Icon"),
        Param("key", Kind.TEXT, "Item key"),
    ))),
)

CLIENT_PARAMS = (
    *read_by(NPC_KINDS, *DIALOG),
    Param("asset_key", Kind.TEXT, "Sprite key", help="Objects that share one send their common values once. An NPC that shares one never answers.", default_note="the client key"),
    Param("enabled", Kind.BOOL, "Shown", True),
    Param("frameStart", Kind.NUMBER, "First frame", 0, range=ranges.FRAME),
    Param("frameEnd", Kind.NUMBER, "Last frame", 0, range=ranges.OPEN_COUNT),
    Param("frameRate", Kind.NUMBER, "Frames a second", help="The stock client replaces it with the config's.", can_be_off=True, range=ranges.FRAME_RATE),
    _REPEAT,
    Param("autoStart", Kind.SCALAR, "Plays at once", False, "true, or the name of an animation."),
    _HIDE,
    Param("destroyOnComplete", Kind.BOOL, "Is removed when finished", False),
    Param("restartTime", Kind.NUMBER, "Resets after (ms)", can_be_off=True, range=ranges.MILLISECONDS),
    Param("isInteractive", Kind.BOOL, "Can be clicked", default_note="yes for NPCs and enemies"),
    Param("highlightOnOver", Kind.BOOL, "Lights up under the pointer", True, default_note="from the config, else yes"),
    Param("highlightColor", Kind.SCALAR, "Highlight colour"),
    Param("ui", Kind.BOOL, "Has a dialog box", True),
    Param("template", Kind.TEXT, "Dialog template"),
    Param("assetPath", Kind.TEXT, "Sprite folder"),
    Param("prefix", Kind.TEXT, "Frame name prefix", can_be_off=True),
    Param("zeroPad", Kind.NUMBER, "Digits in frame names", can_be_off=True, range=Range(0, 20, whole=True)),
    Param("type", Kind.TEXT, "Client type", default_note="from the class"),
    Param("classKey", Kind.TEXT, "Client plugin class", since=V39_9_EARLY),
    *read_by([ClassType.TIMING], Param("timingDuration", Kind.NUMBER, "Takes (ms)", help="Required.", range=ranges.MILLISECONDS)),
    Param("positionFix", Kind.RECORD, "Shift of the sprite", can_be_off=True, fields=(
        Param("x", Kind.NUMBER, "Right (px)", 0, range=ranges.SHIFT),
        Param("y", Kind.NUMBER, "Down (px)", 0, range=ranges.SHIFT),
    )),
    Param("animations", Kind.TABLE, "Animations", item=Param("", Kind.RECORD, "Animation", fields=ANIMATION_DATA)),
)
# fmt: on
