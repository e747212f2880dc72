"""The record of what support has done in a game."""

from django.db import models

from reldens_admin.sync.models import Environment


class PlayerAction(models.Model):
    """It is no part of the workspace's history, and no release carries it."""

    #: None once the environment is disconnected. Its ids then mean nothing.
    environment = models.ForeignKey(Environment, models.SET_NULL, null=True, related_name="+")
    environment_name = models.CharField(max_length=40)
    author = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
    summary = models.TextField()
    reason = models.TextField()
    #: It is saved before the game's transaction commits, and this is set after.
    is_confirmed = models.BooleanField(default=False)
    #: What the running game made of it, where that was not simply to take it in.
    remark = models.TextField(blank=True)
    undoes = models.ForeignKey("self", models.PROTECT, null=True, related_name="undos")

    class Meta:
        ordering = ["-pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.summary

    @property
    def undo(self) -> "PlayerAction | None":
        return next((each for each in self.undos.all() if each.is_confirmed), None)


class Subject(models.Model):
    """A player whom an action was about, with what it did to their rows."""

    action = models.ForeignKey(PlayerAction, models.CASCADE, related_name="subjects")
    #: Both ids are the environment's own.
    player_id = models.BigIntegerField()
    user_id = models.BigIntegerField(db_index=True)
    name = models.TextField()
    #: The fields of each `RowChange`.
    changes = models.JSONField()
    #: With no plugin to ask, the account's latest login: its id, and when it was last saved.
    login_id = models.BigIntegerField(null=True)
    login_saved_at = models.CharField(max_length=32, blank=True)

    class Meta:
        ordering = ["pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
