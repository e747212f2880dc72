"""How much of the game plugin a game has been seen to run."""

from enum import IntEnum


class Plugin(IntEnum):
    ABSENT = 0
    #: It sends sprites whole, and never resends scene data.
    SERVER = 1
    #: Browsers run its client script too, so they can expand compact scene data.
    SERVER_AND_CLIENT = 2

    @property
    def has_client_script(self) -> bool:
        return self is Plugin.SERVER_AND_CLIENT
