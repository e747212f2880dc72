"""What a room costs once players are in it."""

import math
from dataclasses import dataclass

from reldens_admin.engine import js
from reldens_admin.engine.game import Game, Spawn
from reldens_admin.engine.payload import Payload
from reldens_admin.engine.versions import ClassType

UPDATE_POSITION = "updateInitialPosition"


@dataclass(frozen=True)
class Traffic:
    payload: Payload
    game: Game
    players: int

    @property
    def scene_bytes(self) -> int:
        return self.payload.sent_bytes(self.game.sends_all)

    @property
    def state_bytes(self) -> int:
        return self.payload.state_bytes(self.players, send_all=self.game.sends_all)

    @property
    def buffer_share(self) -> float:
        return self.state_bytes / self.payload.scene.buffer_bytes

    @property
    def needed_buffer_kb(self) -> int:
        """With a tenth to spare, for drops and bullets, in steps of 8."""
        return math.ceil(self.state_bytes * 1.1 / 1024 / 8) * 8

    @property
    def resending(self) -> list[Spawn]:
        if self.payload.scene.has_plugin:
            return []
        by_default = self.game.config.get(f"server/enemies/{UPDATE_POSITION}", True)
        return [
            spawn
            for spawn in self.payload.scene.spawns
            if spawn.parent.kind is ClassType.ENEMY
            and js.truthy(spawn.parent.private.get(UPDATE_POSITION, by_default))
        ]

    @property
    def resending_enemies(self) -> int:
        """The enemies whose respawn sends the whole scene again."""
        return sum(spawn.respawn.instances_limit for spawn in self.resending)

    @property
    def resend_bytes(self) -> int:
        return 0 if self.payload.scene.has_plugin else self.scene_bytes * self.players

    @property
    def peak_bytes_a_minute(self) -> int:
        """If each enemy died as soon as it came back, which no fight does in under a second."""
        respawns = sum(
            spawn.respawn.instances_limit * 60_000 / max(spawn.respawn.respawn_time, 1000)
            for spawn in self.resending
        )
        return round(respawns * self.resend_bytes)
