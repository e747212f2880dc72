"""What the panel and the plugin say to each other. docs/protocol.md describes it."""

from enum import StrEnum

from pydantic import BaseModel

from reldens_admin.sync.courier import When

PROTOCOL = 1
#: After this many seconds with no heartbeat, a process counts as stopped.
SILENCE = 10

PROCESSES = "reldens_admin_processes"
ASSETS = "reldens_admin_assets"
COMMANDS = "reldens_admin_commands"
CHUNKS = "reldens_admin_chunks"
RESULTS = "reldens_admin_results"


class Verb(StrEnum):
    PUBLISH = "publish"
    MOVE = "move"
    HOLD = "hold"
    RELEASE = "release"
    KICK = "kick"
    NOTICE = "notice"


class Kind(StrEnum):
    """What the plugin can read again, in the order in which it must."""

    CONFIG = "config"
    ROOMS = "rooms"
    ITEMS = "items"
    SKILLS = "skills"
    STATS = "stats"
    AUDIO = "audio"
    TEXT = "text"


class File(BaseModel):
    path: str
    before: str | None
    after: str | None
    size: int


class Publish(BaseModel):
    title: str = ""
    files: list[File] = []
    reload: list[str] = []
    settings: list[str] = []
    rooms: list[str] = []
    all_rooms: bool = False
    when: When = When.NOW
    restart: list[str] = []

    @property
    def paths(self) -> set[str]:
        return {file.path for file in self.files}

    def covers(self, other: "Publish") -> bool:
        """Whether it takes every step of the other again."""
        has_rooms = not other.all_rooms and set(self.rooms) >= set(other.rooms)
        has_rest = self.paths >= other.paths and set(self.reload) >= set(other.reload)
        return has_rest and (self.all_rooms or has_rooms)


class Move(BaseModel):
    player_id: int
    room: str
    x: int
    y: int


class Release(BaseModel):
    lock: str


class Hold(Release):
    player_ids: list[int]
    user_ids: list[int]


class Kick(BaseModel):
    user_id: int


class Notice(BaseModel):
    text: str


class Detail(BaseModel):
    reason: str = ""
    rooms: list[str] = []


class OpenRoom(BaseModel):
    name: str
    players: int = 0


class Measure(BaseModel):
    bytes: int
    encoding: str = "filtered"


class Online(BaseModel):
    player_id: int
    name: str
    room: str


class Report(BaseModel):
    reldens: str = ""
    verbs: list[str] = []
    client_script: bool = False
    rooms: list[OpenRoom] = []
    measured: dict[str, Measure] = {}
    online_count: int = 0
    online: list[Online] = []
    #: None until the game has loaded its plugins.
    classes: dict[str, list[str]] | None = None
    scene_data_processor: bool = False
