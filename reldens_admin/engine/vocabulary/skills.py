"""The JSON of stats, of skills and of their animations."""

from reldens_admin.engine.vocabulary import ranges
from reldens_admin.engine.vocabulary.param import Kind, Param

# fmt: off
STAT_DATA = (
    Param("showBase", Kind.BOOL, "Shows its maximum too", False, "As in 80 / 100."),
)
SKILL_DATA = (
    Param("blockMovement", Kind.BOOL, "Its user stands still while casting", False),
)
ACTION_ANIMATION = (
    Param("enabled", Kind.BOOL, "Is switched on", False),
    Param("type", Kind.TEXT, "Kind of image", help="Only a spritesheet plays.", choices={"spritesheet": "Spritesheet"}),
    Param("img", Kind.TEXT, "Image", help="Its name, without .png."),
    Param("frameWidth", Kind.NUMBER, "Frame width (px)", range=ranges.SIDE),
    Param("frameHeight", Kind.NUMBER, "Frame height (px)", range=ranges.SIDE),
    Param("start", Kind.NUMBER, "First frame", 0, range=ranges.FRAME),
    Param("end", Kind.NUMBER, "Last frame", default_note="the image's last", range=ranges.OPEN_COUNT),
    Param("repeat", Kind.NUMBER, "Repeats", 0, "-1 loops for ever.", range=ranges.OPEN_COUNT),
    Param("frameRate", Kind.NUMBER, "Frames a second", default_note="from the config", range=ranges.FRAME_RATE),
    Param("duration", Kind.NUMBER, "Lasts (ms)", help="In place of the frames a second.", range=ranges.MILLISECONDS),
    Param("dir", Kind.NUMBER, "Directions", 0, "Each has its own image.", choices={0: "One image for all", 1: "Up, down, left and right", 2: "Up and down", 3: "Left and right"}),
    Param("hide", Kind.BOOL, "Hides when it ends", True),
    Param("destroyTime", Kind.NUMBER, "Is removed after (ms)", can_be_off=True, range=ranges.MILLISECONDS),
    Param("depthByPlayer", Kind.TEXT, "Is drawn", choices={"above": "Above the player", "below": "Below the player"}),
)
# fmt: on
