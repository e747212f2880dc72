"""“Play here”: moving a member's own character in the running game."""

from collections.abc import Iterable
from typing import NamedTuple

from reldens_admin.live import asking
from reldens_admin.live.models import Character
from reldens_admin.live.progress import State
from reldens_admin.live.protocol import Move, Online, Verb
from reldens_admin.live.running import RunningGame
from reldens_admin.sync.models import Environment
from reldens_admin.workspace.errors import UserError


class NotOnline(UserError):
    pass


class Candidate(NamedTuple):
    environment: Environment
    player: Online

    @property
    def key(self) -> str:
        return f"{self.environment.pk}:{self.player.player_id}"


def candidates(environments: Iterable[Environment]) -> list[Candidate]:
    return [Candidate(e, player) for e in environments for player in asking.read_if_up(e).online]


def move(character: Character, room: str, x: int, y: int) -> None:
    """Raises unless the game says that it has moved."""
    environment = character.environment
    with asking.open_channel(environment) as channel:
        game = RunningGame.read(channel)
        if mismatch := game.mismatch:
            raise UserError(mismatch)
        if (character.player_id, character.name) not in (
            (p.player_id, p.name) for p in game.online
        ):
            raise NotOnline(f"{character} is not online in {environment}.")
        pk = channel.queue(Verb.MOVE, Move(player_id=character.player_id, room=room, x=x, y=y))
        for _ in asking.polling(channel):
            results = list(channel.results(pk)[pk].values())
            if any(result.state == State.LIVE for result in results):
                return
            if len(results) >= len(game.running):
                told = min(results, key=lambda result: result.state != State.FAILED)
                raise UserError(f"{character} was not moved. {told.detail.reason}")
    raise UserError(f"The game has not answered, so {character} may not have moved.")
