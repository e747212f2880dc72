from dataclasses import dataclass

from django.http import HttpRequest
from ninja.errors import AuthenticationError, AuthorizationError
from ninja.security import HttpBearer

from reldens_admin.api.models import Access, Token, digest_of


@dataclass(frozen=True)
class Caller:
    name: str
    access: Access
    #: None for a token from the command line.
    owner_id: int | None

    def __str__(self) -> str:
        return f"token {self.name}"

    def require(self, needed: Access) -> None:
        if not self.access.covers(needed):
            raise AuthorizationError(
                message=f"This token's scope is {self.access.value}, and this needs {needed.value}."
            )


class Bearer(HttpBearer):
    def __init__(self, needed: Access) -> None:
        self.needed = needed
        super().__init__()

    def __call__(self, request: HttpRequest) -> object:
        if caller := super().__call__(request):
            return caller
        raise AuthenticationError(message="Send the header “Authorization: Bearer TOKEN”.")

    def authenticate(self, request: HttpRequest, token: str) -> Caller:
        # Never cached, so that revoking takes effect at once in every process.
        found = Token.objects.active().filter(digest=digest_of(token.strip())).order_by()
        for name, scope, owner_id in found.values_list("name", "scope", "owner"):
            caller = Caller(name, Access(scope), owner_id)
            caller.require(self.needed)
            return caller
        raise AuthenticationError(message="This token is unknown, or has been revoked.")


class Request(HttpRequest):
    """A request that has passed `Bearer`."""

    auth: Caller
