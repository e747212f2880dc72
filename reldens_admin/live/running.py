"""A game as its plugin reports it."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from reldens_admin.live import progress
from reldens_admin.live.channel import GONE, Channel, Command, Process
from reldens_admin.live.progress import Progress
from reldens_admin.live.protocol import PROTOCOL, Measure, Online


@dataclass
class RunningGame:
    """It has no processes if the plugin has never started there."""

    processes: list[Process] = field(default_factory=list)
    publishes: list[Command] = field(default_factory=list)

    @classmethod
    def read(cls, channel: Channel) -> "RunningGame":
        if not channel.exists():
            return cls()
        return cls([p for p in channel.processes() if p.silence <= GONE], channel.publishes())

    @cached_property
    def running(self) -> list[Process]:
        return [process for process in self.processes if process.is_running]

    @property
    def last_heard(self) -> Process | None:
        return min(self.processes, key=lambda process: process.silence, default=None)

    @property
    def current(self) -> list[Process]:
        """The running processes, or else the last that ran."""
        return self.running or list(filter(None, [self.last_heard]))

    @property
    def mismatch(self) -> str | None:
        """Why the panel and the plugin cannot talk."""
        for process in self.current:
            if process.protocol != PROTOCOL:
                cure = "Install the plugin again" if process.protocol < PROTOCOL else None
                return (
                    f"The plugin {process.plugin} on {process.name} speaks protocol "
                    f"{process.protocol}, and this panel speaks {PROTOCOL}. "
                    f"{cure or 'Update the panel'}."
                )
        return None

    @property
    def has_plugin(self) -> bool:
        """Whether it has one that takes commands, now or at its next start."""
        return bool(self.processes) and not self.mismatch

    @property
    def versions(self) -> list[str]:
        return sorted({process.report.reldens for process in self.current} - {""})

    @property
    def open_rooms(self) -> list[tuple[str, int]]:
        """Each with its number of players, the busiest first."""
        players: Counter[str] = Counter()
        for room in (room for process in self.running for room in process.report.rooms):
            players[room.name] += room.players
        return players.most_common()

    @property
    def online(self) -> list[Online]:
        found = (player for process in self.running for player in process.report.online)
        return sorted(found, key=lambda player: player.name.casefold())

    @property
    def online_count(self) -> int:
        return sum(process.report.online_count for process in self.running)

    def measure(self, room: str) -> Measure | None:
        found = (process.report.measured.get(room) for process in self.running)
        return next(filter(None, found), None)

    def progress_of(self, command: Command) -> Progress:
        return progress.of(command, self.running)

    @cached_property
    def news(self) -> list[Progress]:
        """The last publish, and the earlier ones that are not live yet. Newest first."""
        found: list[Progress] = []
        live: list[Command] = []
        for command in reversed(self.publishes):
            each = self.progress_of(command)
            if each.state is progress.State.LIVE:
                live.append(command)
            # The rollback of a release that failed takes the same steps, and so settles it.
            is_settled = each.state is progress.State.LIVE or (
                each.state is progress.State.FAILED
                and any(later.publish.covers(command.publish) for later in live)
            )
            if not (is_settled and found):
                found.append(each)
        return found
