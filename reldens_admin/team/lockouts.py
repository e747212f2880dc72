"""The locks that wrong passwords put on a username."""

from collections.abc import Collection
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Sum
from django.utils import timezone


def locked_addresses(usernames: Collection[str]) -> list[tuple[str, str]]:
    """Each of these names that is locked, with the address at which it is."""
    recent = AccessAttempt.objects.filter(
        username__in=usernames, attempt_time__gte=timezone.now() - settings.AXES_COOLOFF_TIME
    )
    # There is a row for each browser, and the lock counts them together.
    failures = recent.values("username", "ip_address").annotate(count=Sum("failures_since_start"))
    locked = failures.filter(count__gte=settings.AXES_FAILURE_LIMIT)
    return [(row["username"], row["ip_address"]) for row in locked]


def lift_on_new_password(instance: User, **kwargs: Any) -> None:
    # Django keeps the raw password from `set_password` until the save has ended.
    if getattr(instance, "_password", None) is not None:
        AccessAttempt.objects.filter(username=instance.username).delete()
