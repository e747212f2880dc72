"""How far a publish has come, from the results that the game's processes have written."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.text import get_text_list

from reldens_admin.live.channel import Command, Process


class State(TextChoices):
    """The worst comes first, and speaks for a game of several processes."""

    FAILED = "failed", "Failed"
    STOPPED = "stopped", "Waiting for the game to start"
    SENT = "sent", "Being applied"
    RESTART = "restart", "Needs a restart"
    WAITING = "waiting", "Waiting for the room to empty"
    LIVE = "live", "Live"


class Progress(NamedTuple):
    command: Command
    state: State
    reasons: list[str]
    #: The rooms that wait for their players to leave.
    rooms: list[str]

    @property
    def title(self) -> str:
        return self.command.publish.title

    def __str__(self) -> str:
        return " ".join([f"{self.state.label}.", *self.reasons])


def _in_process(command: Command, process: Process) -> list[tuple[State, str]]:
    if (result := command.results.get(process.name)) is None:
        return [(State.SENT, "")]
    state = State(result.state) if result.state in State.values else State.FAILED
    found = [(state, result.detail.reason)]
    if state is not State.FAILED and process.uptime > command.age:
        found += [(State.RESTART, reason) for reason in command.publish.restart]
    return found


def of(command: Command, running: Sequence[Process]) -> Progress:
    if not running:
        # What a stopped game had applied, it has at its next start too.
        is_applied = any(result.state != State.FAILED for result in command.results.values())
        return Progress(command, State.LIVE if is_applied else State.STOPPED, [], [])
    states, reasons = [], []
    for process in running:
        for state, reason in _in_process(command, process):
            states.append(state)
            is_own = reason and running[1:] and reason not in command.publish.restart
            reasons.append(f"On {process.name}: {reason}" if is_own else reason)
    results = (command.results.get(process.name) for process in running)
    rooms = sorted({n for r in results if r and r.state != State.LIVE for n in r.detail.rooms})
    if rooms:
        reasons.append(f"Players are in {get_text_list([*rooms], 'and')}.")
    worst = min(states, key=list(State).index)
    return Progress(command, worst, list(dict.fromkeys(filter(None, reasons))), rooms)
