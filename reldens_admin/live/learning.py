"""Keeping what a game's report says about the workspace's own records."""

from django.utils import timezone

from reldens_admin.live.running import RunningGame
from reldens_admin.sync.models import Environment


def learn(environment: Environment, game: RunningGame) -> None:
    """It writes only what is news."""
    if not game.running:
        return
    started_at = timezone.now() - max(process.uptime for process in game.running)
    if met := list(environment.restart_notices.filter(created_at__lt=started_at)):
        environment.restart_notices.filter(pk__in=[notice.pk for notice in met]).delete()
