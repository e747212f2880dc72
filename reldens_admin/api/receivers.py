from typing import Any

from django.contrib.auth.models import User
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from config.models import Config
from reldens_admin.api.models import Revision, Token
from reldens_admin.workspace.signals import tables_changed


@receiver(tables_changed)
def record_revisions(tables: set[str], **kwargs: Any) -> None:
    if Config.table in tables:
        Revision.objects.record()


@receiver(pre_delete, sender=User)
def revoke_tokens_of_removed(instance: User, **kwargs: Any) -> None:
    Token.objects.filter(owner=instance).revoke()


@receiver(post_save, sender=User)
def revoke_tokens_of_disabled(instance: User, **kwargs: Any) -> None:
    if not instance.is_active:
        Token.objects.filter(owner=instance).revoke()
