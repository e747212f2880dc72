"""Keeping what a game's report says about the workspace's own records."""

from django.utils import timezone

from reldens_admin.engine.plugin import classes_in
from reldens_admin.live.running import RunningGame
from reldens_admin.sync.models import Environment
from reldens_admin.sync.sources.plugin import reported_by
from reldens_admin.workspace.plugin import note_classes, note_plugin


def learn(environment: Environment, game: RunningGame) -> None:
    """It writes only what is news."""
    if environment.is_pulled:
        reports = [process.report for process in game.current]
        note_plugin(reported_by(report.model_dump(include={"client_script"}) for report in reports))
        note_classes(classes_in(report.classes for report in reports))
    if not game.running:
        return
    started_at = timezone.now() - max(process.uptime for process in game.running)
    if met := list(environment.restart_notices.filter(created_at__lt=started_at)):
        environment.restart_notices.filter(pk__in=[notice.pk for notice in met]).delete()
