import hashlib
import secrets

from django.conf import settings
from django.contrib.auth.models import PermissionsMixin, User
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from config.editing import WRITE_PERMISSIONS
from config.models import PUBLIC_SCOPE
from reldens_admin.engine import js
from reldens_admin.workspace.loader import load_game

_READ_CONFIG = ("config.view_config",)
_READ_ALL = (*_READ_CONFIG, "workspace.view_workspace")
_WRITE = (*_READ_ALL, *WRITE_PERMISSIONS)
_PUBLISH = (*_WRITE, "workspace.publish")


class Access(models.TextChoices):
    """A token's scope, from the narrowest to the widest."""

    CLIENT = "client", "Read the client scope"
    READ = "read", "Read everything"
    WRITE = "write", "Read everything, and write config"
    PUBLISH = "publish", "Read everything, write config, and publish"

    @property
    def permissions(self) -> tuple[str, ...]:
        """What a person needs in order to do the same in the panel."""
        needed = {"client": _READ_CONFIG, "read": _READ_ALL, "write": _WRITE, "publish": _PUBLISH}
        return needed[self.value]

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

    def beyond(self, user: User) -> "TokenQuerySet":
        """Those that this person could not make now. A disabled one can make none."""
        allowed = Access.open_to(user) if user.has_perm("api.add_token") else []
        return self.exclude(scope__in=allowed)


class Token(models.Model):
    name = models.CharField(
        max_length=100,
        help_text="What will use it, such as deploy-script. The history shows this name.",
    )
    scope = models.CharField(max_length=10, choices=Access.choices, default=Access.CLIENT.value)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_by = models.TextField(editable=False)
    #: The person whom it stops with. Nobody, for a token from the command line.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="tokens"
    )
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    revoked_at = models.DateTimeField(null=True, editable=False)

    objects = TokenQuerySet.as_manager()

    class Meta:
        verbose_name = "API token"
        ordering = ["-pk"]
        default_permissions = ("view", "add", "change")
        constraints = [
            models.UniqueConstraint(
                fields=["name"], condition=models.Q(revoked_at=None), name="active_token_name"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if Token.objects.active().filter(name=self.name).exclude(pk=self.pk).exists():
            raise ValidationError({"name": "An active token has this name."})

    def issue(self, author: object) -> str:
        """Save the token and return its secret, which is stored nowhere."""
        secret = f"rat_{secrets.token_urlsafe(32)}"
        self.digest, self.created_by = digest_of(secret), str(author)
        self.owner = author if isinstance(author, User) else None
        self.save()
        return secret


#: How many revisions of each scope are kept.
KEPT_REVISIONS = 200


def config_scopes() -> js.JsonObject:
    return {"server": {}, PUBLIC_SCOPE: {}} | load_game().config.scopes


def revision_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


class RevisionManager(models.Manager["Revision"]):
    def record(self) -> None:
        """Keep each scope as it is now. Writers do this, so that readers need not write."""
        for scope, values in config_scopes().items():
            text = js.stringify(values)
            self.bulk_create(
                [
                    Revision(
                        scope=scope, digest=revision_of(text), text=text, current_at=timezone.now()
                    )
                ],
                update_conflicts=True,
                unique_fields=["scope", "digest"],
                update_fields=["current_at"],
            )
            too_old = self.filter(scope=scope).order_by("-current_at")[KEPT_REVISIONS:]
            self.filter(pk__in=too_old.values("pk")).delete()


class Revision(models.Model):
    """A scope's values as they once were, kept to work out what has changed since."""

    scope = models.TextField()
    digest = models.CharField(max_length=64)
    text = models.TextField()
    current_at = models.DateTimeField()

    objects = RevisionManager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scope", "digest"], name="revision")]
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.scope} at {self.digest}"
