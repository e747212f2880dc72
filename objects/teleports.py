from typing import Any

from django.db.models.signals import pre_save
from django.dispatch import receiver

from objects.models import GameObject
from reldens_admin.engine.travel import redirected
from reldens_admin.engine.versions import ClassType
from rooms.models import Room


@receiver(pre_save, sender=Room)
def follow_rename(instance: Room, **kwargs: Any) -> None:
    old = Room.objects.filter(pk=instance.pk).values_list("name", flat=True).first()
    if old is not None and old != instance.name:
        for obj in GameObject.objects.filter(class_type=ClassType.TELEPORT.value):
            obj.private_params = redirected(obj.private_params, {old: instance.name})
            obj.save()
