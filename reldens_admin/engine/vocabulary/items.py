"""The JSON of items and of reward events."""

from reldens_admin.engine.vocabulary import ranges
from reldens_admin.engine.vocabulary.param import Kind, Param

# fmt: off
ITEM_DATA = (
    Param("canBeDropped", Kind.BOOL, "May drop when its owner dies", False),
    Param("removeAfterUse", Kind.BOOL, "Is used up", default_note="yes, for a usable item"),
    Param("animationData", Kind.RECORD, "Animation on use", fields=(
        Param("frameWidth", Kind.NUMBER, "Frame width (px)", range=ranges.SIDE),
        Param("frameHeight", Kind.NUMBER, "Frame height (px)", range=ranges.SIDE),
        Param("start", Kind.NUMBER, "First frame", range=ranges.FRAME),
        Param("end", Kind.NUMBER, "Last frame", range=ranges.OPEN_COUNT),
        Param("repeat", Kind.NUMBER, "Repeats", help="-1 loops for ever.", range=ranges.OPEN_COUNT),
        Param("destroyOnComplete", Kind.BOOL, "Disappears when it ends"),
        Param("usePlayerPosition", Kind.BOOL, "Plays where the player stands"),
        Param("followPlayer", Kind.BOOL, "Moves with the player"),
        Param("startsOnTarget", Kind.BOOL, "Starts on the target"),
    )),
)
EVENT_DATA = (
    Param("action", Kind.TEXT, "Earned by", choices={"dailyLogin": "A login on any day", "straightDaysLogin": "Logins on days in a row"}),
    Param("days", Kind.NUMBER, "Days in a row", range=ranges.COUNT),
    Param("items", Kind.TABLE, "Gives", help="A quantity for each item's key.", item=Param("", Kind.NUMBER, "Item", range=ranges.AMOUNT)),
)
# fmt: on
