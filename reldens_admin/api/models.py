import hashlib
import secrets

from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone

from config.editing import WRITE_PERMISSIONS

_READ_CONFIG = ("config.view_config",)
_READ_ALL = (*_READ_CONFIG, "workspace.view_workspace")
_WRITE = (*_READ_ALL, *WRITE_PERMISSIONS)


class Access(models.TextChoices):
    """A token's scope, from the narrowest to the widest."""

    CLIENT = "client", "Read the client scope"
    READ = "read", "Read everything"
    WRITE = "write", "Read everything, and write config"

    @property
    def permissions(self) -> tuple[str, ...]:
        """What a person needs in order to do the same in the panel."""
        return {"client": _READ_CONFIG, "read": _READ_ALL, "write": _WRITE}[self.value]

    @classmethod
    def open_to(cls, user: PermissionsMixin) -> list["Access"]:
        return [access for access in cls if user.has_perms(access.permissions)]

    def covers(self, other: "Access") -> bool:
        return set(self.permissions) >= set(other.permissions)


def digest_of(secret: str) -> str:
    # A secret is 256 random bits, so a slow hash would add nothing but delay to every poll.
    return hashlib.sha256(secret.encode()).hexdigest()


class TokenQuerySet(models.QuerySet["Token"]):
    def active(self) -> "TokenQuerySet":
        return self.filter(revoked_at=None)

    def revoke(self) -> int:
        return self.active().update(revoked_at=timezone.now())


class Token(models.Model):
    name = models.CharField(
        max_length=100,
        unique=True,
        help_text="What will use it, such as deploy-script. The history shows this name.",
    )
    scope = models.CharField(max_length=10, choices=Access.choices, default=Access.CLIENT.value)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_by = models.TextField(editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    revoked_at = models.DateTimeField(null=True, editable=False)

    objects = TokenQuerySet.as_manager()

    class Meta:
        verbose_name = "API token"
        ordering = ["-pk"]
        default_permissions = ("view", "add", "change")

    def __str__(self) -> str:
        return self.name

    def issue(self, author: object) -> str:
        """Save the token and return its secret, which is stored nowhere."""
        secret = f"rat_{secrets.token_urlsafe(32)}"
        self.digest, self.created_by = digest_of(secret), str(author)
        self.save()
        return secret


class Revision(models.Model):
    """A scope's values as they were once served, kept to work out what has changed since."""

    scope = models.TextField()
    digest = models.CharField(max_length=64)
    text = models.TextField()
    served_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scope", "digest"], name="revision")]
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.scope} at {self.digest}"
