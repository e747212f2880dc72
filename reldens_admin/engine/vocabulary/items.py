"""The JSON of items and their drops, of reward events, and of ads."""

from reldens_admin.engine.vocabulary import ranges
from reldens_admin.engine.vocabulary.param import Kind, Param

DEFAULT_REWARD_IMAGE = "default-reward.png"
REWARD_IMAGES = "custom/rewards/"

# fmt: off
ITEM_DATA = (
    Param("canBeDropped", Kind.BOOL, "May drop when its owner dies", False),
    Param("dropPercent", Kind.NUMBER, "Chance of that (%)", 100, range=ranges.PERCENT),
    Param("animationData", Kind.RECORD, "Animation on use", fields=(
        Param("frameWidth", Kind.NUMBER, "Frame width (px)", 64, range=ranges.SIDE),
        Param("frameHeight", Kind.NUMBER, "Frame height (px)", 64, range=ranges.SIDE),
        Param("start", Kind.NUMBER, "First frame", 0, range=ranges.FRAME),
        Param("end", Kind.NUMBER, "Last frame", 1, range=ranges.OPEN_COUNT),
        Param("frameRate", Kind.NUMBER, "Frames a second", default_note="from the config", range=ranges.FRAME_RATE),
        Param("repeat", Kind.NUMBER, "Repeats", 3, "-1 loops for ever. The game reads 0 as 3.", range=ranges.OPEN_COUNT),
        Param("destroyOnComplete", Kind.BOOL, "Disappears when it ends"),
        Param("usePlayerPosition", Kind.BOOL, "Plays where the player stands"),
        Param("followPlayer", Kind.BOOL, "Moves with the player"),
        Param("startsOnTarget", Kind.BOOL, "Starts on the target"),
        Param("closeInventoryOnUse", Kind.BOOL, "Closes the inventory", False),
    )),
    Param("removeAfterUse", Kind.BOOL, "Is used up", help="Ignored by the game: a use always takes one."),
)
DROP_FRAMES = (
    Param("frameWidth", Kind.NUMBER, "Frame width (px)", default_note="a tile's", range=ranges.SIDE),
    Param("frameHeight", Kind.NUMBER, "Frame height (px)", default_note="a tile's", range=ranges.SIDE),
    Param("start", Kind.NUMBER, "First frame", 0, range=ranges.FRAME),
    Param("end", Kind.NUMBER, "Last frame", 0, range=ranges.OPEN_COUNT),
    Param("repeat", Kind.NUMBER, "Repeats", help="-1 loops for ever.", range=ranges.OPEN_COUNT),
    Param("yoyo", Kind.BOOL, "Plays there and back", False),
    Param("autoStart", Kind.BOOL, "Plays at once", True),
    Param("hideOnComplete", Kind.BOOL, "Hides when finished", False),
)
EVENT_DATA = (
    Param("action", Kind.TEXT, "Earned by", choices={"dailyLogin": "A login on any day", "straightDaysLogin": "Logins on days in a row"}),
    Param("days", Kind.NUMBER, "Days in a row", range=ranges.COUNT),
    Param("items", Kind.TABLE, "Gives", help="A quantity for each item's key.", item=Param("", Kind.NUMBER, "Item", range=ranges.AMOUNT)),
    Param("showRewardImage", Kind.BOOL, "Has an image", True),
    Param("rewardImage", Kind.TEXT, "Image", DEFAULT_REWARD_IMAGE),
    Param("rewardImagePath", Kind.TEXT, "Folder of the image", f"/assets/{REWARD_IMAGES}"),
)
BANNER_DATA = (
    Param("fullTime", Kind.BOOL, "Is always shown", False),
    Param("uiReferenceIds", Kind.LIST, "Is shown with these windows", item=Param("", Kind.TEXT, "Id of the button that opens it")),
)
VIDEO_DATA = (
    Param("rewardItemKey", Kind.TEXT, "Gives the item", help="An item's key."),
    Param("rewardItemQty", Kind.NUMBER, "Quantity", range=ranges.AMOUNT),
)
# fmt: on
