from django.conf import settings
from django.db import models
from django.utils import timezone

from reldens_admin.sync.models import Environment


class RestartNotice(models.Model):
    """A publish that no plugin took to the running game. It stays until someone dismisses it."""

    environment = models.ForeignKey(Environment, models.CASCADE, related_name="restart_notices")
    title = models.TextField()
    reason = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.title


class Character(models.Model):
    """The character that a member of the team has said is theirs, in one environment."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    environment = models.ForeignKey(Environment, models.CASCADE, related_name="+")
    player_id = models.PositiveBigIntegerField()
    #: An id alone could come to be somebody else's, once the game's database is replaced.
    name = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
