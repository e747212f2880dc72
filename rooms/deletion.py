"""What a person sees before deleting rooms."""

from typing import Any

from django.contrib import admin


class RoomDeletionMixin(admin.ModelAdmin[Any]):
    pass
