"""What a player's browser receives from the game."""

from dataclasses import dataclass, field

#: The first byte of a Colyseus message that holds a whole state.
_ROOM_STATE = 14
#: A scene's state starts by adding its first field, which is the scene data.
_ADD_FIRST_FIELD = 0x80
#: How many bytes hold the length of a long string, by the byte that starts it.
_LENGTH_BYTES = {0xD9: 1, 0xDA: 2, 0xDB: 4}


@dataclass
class Wire:
    runs_script: bool = True
    frames: list = field(default_factory=list)

    def __call__(self, page):
        page.on("websocket", lambda socket: socket.on("framereceived", self._receive))
        if not self.runs_script:
            page.route("**/reldens-admin.js", lambda route: route.abort())

    def _receive(self, frame):
        self.frames.append(frame)

    @property
    def total(self):
        return sum(map(len, self.frames))

    @property
    def scene_data(self):
        """Its bytes in the last whole state."""
        start = bytes([_ROOM_STATE, _ADD_FIRST_FIELD])
        frame = next(frame for frame in reversed(self.frames) if frame.startswith(start))
        text_at = 3 + _LENGTH_BYTES[frame[2]]
        return frame[text_at : text_at + int.from_bytes(frame[3:text_at], "little")]
