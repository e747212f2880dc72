"""Playing the stock Reldens client in Chromium."""

from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from playwright.sync_api import Page, TimeoutError, expect

_SCENE = "window.reldens?.activeRoomEvents?.getActiveScene()"
_STATE = "reldens.activeRoomEvents.room.state.players.get(reldens.activeRoomEvents.room.sessionId)"
#: The client keeps the objects' walking animations in the same table.
_OBJECTS = f"Object.values({_SCENE}.objectsAnimations).filter((object) => object.sceneSprite)"
#: Where on the screen the first object with this name, or this sprite key, is drawn.
_ON_SCREEN = f"""name => {{
  const {{ x, y }} = {_OBJECTS}.find((o) => [o.targetName, o.asset_key].includes(name)).sceneSprite;
  const {{ worldView: view, x: left, y: top }} = {_SCENE}.cameras.main;
  const box = document.querySelector("#reldens canvas").getBoundingClientRect();
  return [
    box.x + ((left + x - view.x) / view.width) * box.width,
    box.y + ((top + y - view.y) / view.height) * box.height,
  ];
}}"""
_COLOUR = f"""name => {{
  const {{ frame }} = {_OBJECTS}.find((object) => object.targetName === name).sceneSprite;
  const pixel = new OffscreenCanvas(1, 1).getContext("2d");
  pixel.drawImage(frame.source.image, 0, 0);
  return [...pixel.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}}"""
#: A room takes no keys until it has faded in.
_PLAYING = f"{_SCENE}?.transition === false && !reldens.isChangingScene"
#: Long enough for the camera to settle, or for an exit that is touched to take the player.
_SETTLE_MS = 2000


@dataclass
class Player:
    page: Page
    #: What the page has thrown or alerted, and how often it has been loaded.
    errors: list = field(default_factory=list)
    logins: int = 0

    def __post_init__(self):
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("dialog", lambda alert: (self.errors.append(alert.message), alert.dismiss()))
        self.page.on("load", lambda _: setattr(self, "logins", self.logins + 1))

    def join(self, room_name, name, player_class=None):
        self.page.goto("/")
        self.page.locator("#guest-form [type=submit]").click()
        self.create(room_name, name, player_class)

    def create(self, room_name, name, player_class=None):
        self.page.locator("#new-player-name").fill(name)
        self.page.locator("#player-create-form select[name$=SelectedScene]").select_option(
            room_name
        )
        if player_class:
            self.page.locator("#class-path-select").select_option(label=player_class)
        self.page.locator("#player-create-form [type=submit]").click()
        self.wait_for_room(room_name)

    def wait_for_room(self, name, timeout=40_000):
        arrived = f"name => {_SCENE}?.key === name && {_SCENE}.player?.players && {_SCENE}.map"
        self.page.wait_for_function(arrived, arg=name, timeout=timeout)
        self.page.wait_for_timeout(_SETTLE_MS)

    @property
    def room(self):
        return self.page.evaluate("reldens.activeRoomEvents.roomName")

    @property
    def instance(self):
        """Which of the server's rooms of that name this is."""
        return self.page.evaluate("reldens.activeRoomEvents.room.roomId")

    def wait_to_play(self):
        self.page.wait_for_function(_PLAYING, timeout=90_000)

    def wait_for_another(self, instance):
        """Until a room other than this instance is drawn."""
        drawn = f"old => ![old, undefined].includes({_SCENE}?.player?.room?.roomId)"
        self.page.wait_for_function(drawn, arg=instance, timeout=90_000)

    @contextmanager
    def room_made_again(self):
        """Wait, after the block, until the player can move in another instance of their room."""
        self.wait_to_play()
        old = self.instance
        yield
        self.wait_for_another(old)
        self.wait_to_play()

    def colour_of(self, name):
        """Of a pixel in the sprite that the object with this name is drawn with."""
        return self.page.evaluate(_COLOUR, name)

    @property
    def position(self):
        return tuple(self.page.evaluate(f"[{_STATE}.state.x, {_STATE}.state.y]"))

    @property
    def scene_data(self):
        return self.page.evaluate("reldens.activeRoomEvents.room.state.sceneData")

    @property
    def objects(self):
        """The names of the objects that are drawn with their sprite."""
        drawn = "(object) => object.sceneSprite.texture.key === object.asset_key"
        return self.page.evaluate(f"{_OBJECTS}.filter({drawn}).map((object) => object.targetName)")

    @property
    def layers(self):
        """How many tiles the client draws on each layer."""
        drawn = "layer.data.flat().filter((tile) => tile?.index > 0 && tile.tileset).length"
        pairs = f"{_SCENE}.map.layers.map((layer) => [layer.name, {drawn}])"
        return dict(self.page.evaluate(pairs))

    def evaluate_on_objects(self, expression):
        return self.page.evaluate(f"{_OBJECTS}.map((object) => {expression})")

    def walk(self, direction, ms=700):
        self.page.keyboard.down(key := f"Arrow{direction.title()}")
        self.page.wait_for_timeout(ms)
        self.page.keyboard.up(key)
        self.page.wait_for_timeout(300)

    def leave(self, direction):
        """Walk until an exit takes the player. Returns the room that they end up in."""
        origin, key = self.room, f"Arrow{direction.title()}"
        self.page.keyboard.down(key)
        with suppress(TimeoutError):
            left = "name => reldens.activeRoomEvents.roomName !== name"
            self.page.wait_for_function(left, arg=origin, timeout=15_000)
        self.page.keyboard.up(key)
        self.wait_for_room(self.room)
        return self.room

    def click(self, name):
        self.page.mouse.click(*self.page.evaluate(_ON_SCREEN, name), delay=50)

    @property
    def dialog(self):
        return self.page.locator(".ui-dialog-box:visible")

    def talk(self, name):
        """Click an object. Returns what it says, or nothing if it does not answer."""
        if self.dialog.count():
            self.dialog.locator(".box-close").click()
        self.click(name)
        with suppress(TimeoutError):
            return self.dialog.locator(".box-content").inner_text(timeout=5000)
        return ""

    def wait_for_object(self, name):
        drawn = "(o) => [o.targetName, o.asset_key].includes(name) && o.sceneSprite.visible"
        self.page.wait_for_function(f"name => {_OBJECTS}.some({drawn})", arg=name)

    def stat(self, key):
        return self.page.evaluate("key => reldens.playerData.stats[key]", key)

    def wait_for_stat(self, key, value):
        equal = "([key, value]) => reldens.playerData.stats[key] === value"
        self.page.wait_for_function(equal, arg=[key, value])

    def wait_for_music(self, key):
        playing = "Object.values(reldens.audioManager.playing)"
        self.page.wait_for_function(
            f"key => {playing}.some(s => s.key === key && s.isPlaying)", arg=key
        )

    def item(self, label):
        """Its box in the inventory."""
        return self.page.locator("#inventory-items .item-box").filter(has_text=label)

    def buy(self, trader, *labels):
        self.talk(trader)
        self.dialog.get_by_role("button", name="Buy").click()
        for count, label in enumerate(labels, 1):
            offer = self.dialog.locator(".trade-col-1 .trade-item").filter(has_text=label)
            offer.locator("img").first.click()
            offer.get_by_role("button").click()
            expect(self.dialog.locator(".trade-col-2 .trade-item")).to_have_count(count)
        self.dialog.locator(".confirm-action").click()
