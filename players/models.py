from collections.abc import Iterator

from django.db import models

from reldens_admin.engine.login import Account, State
from reldens_admin.workspace.declarations import Menu
from reldens_admin.workspace.fields import Flag, Reference, Unsigned, Varchar
from reldens_admin.workspace.models import Mirror, Tracked
from rooms.models import DIRECTIONS, Room


class GameUser(Mirror):
    """An account in the game. Its password hash is never copied."""

    menu = Menu("Users")

    email = Varchar("e-mail")
    username = Varchar(db_index=True)
    role_id = Unsigned("role")
    status = Varchar()

    class Meta(Mirror.Meta):
        db_table = "users"
        verbose_name = "user"
        permissions = [("view_email", "Can see users' e-mail addresses")]

    def __str__(self) -> str:
        return self.username

    @property
    def account(self) -> Account:
        return Account(self.role_id, self.status)


class PlayerQuerySet(models.QuerySet["Player"]):
    def plain(self) -> Iterator[tuple[int, Account, State | None]]:
        """Each player's id, account and saved state, without the cost of three models a row."""
        account = ("user__role_id", "user__status")
        state = ("states__room_id", "states__x", "states__y", "states__dir")
        for pk, role_id, status, room_id, x, y, facing in self.values_list("pk", *account, *state):
            yield pk, Account(role_id, status), None if x is None else State(room_id, x, y, facing)


class Player(Mirror):
    menu = Menu("Users")

    user = Reference(GameUser, models.DO_NOTHING, null=True, related_name="players")
    name = Varchar(db_index=True)

    objects = PlayerQuerySet.as_manager()

    class Meta(Mirror.Meta):
        db_table = "players"
        permissions = [
            ("act_on_players", "Can act on players in a connected game"),
            ("view_private_chat", "Can read players' private chat"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def account(self) -> Account:
        return self.user.account if self.user else Account()

    @property
    def saved_state(self) -> State | None:
        return next((row.state for row in self.states.all()), None)

    @property
    def move(self) -> "PlayerMove | None":
        return next(iter(self.moves.all()), None)


class PlayerState(Mirror):
    """Where a player last logged out."""

    player = Reference(Player, models.DO_NOTHING, null=True, related_name="states")
    room = Reference(Room, models.DO_NOTHING, null=True, related_name="saved_states")
    x = Unsigned()
    y = Unsigned()
    dir = Varchar("facing")

    class Meta(Mirror.Meta):
        db_table = "players_state"
        verbose_name = "saved state"

    def __str__(self) -> str:
        return f"{self.x}, {self.y} in room {self.room_id}"

    @property
    def state(self) -> State:
        return State(self.room_id, self.x, self.y, self.dir)


class PlayerMove(Tracked):
    """A move that waits to travel in a migration. It applies only if the player has not moved."""

    unique_keys = (("player_id",),)

    player = Reference(Player, models.DO_NOTHING, null=True, related_name="moves")
    room = Reference(Room, models.CASCADE, null=True, related_name="player_moves")
    x = Unsigned()
    y = Unsigned()
    dir = Varchar("facing", choices=DIRECTIONS, default="down")
    # The saved state as it was when the move was made.
    from_room_id = Unsigned(null=True)
    from_x = Unsigned()
    from_y = Unsigned()
    #: The player had no saved state, so the move makes one.
    creates_state = Flag(default=0)

    class Meta:
        db_table = "player_moves"
        verbose_name = "move"

    def __str__(self) -> str:
        return f"{self.player or self.player_id} to {self.room or self.room_id}"

    @property
    def state(self) -> State:
        return State(self.room_id, self.x, self.y, self.dir)


class HeldPlayer(models.Model):
    """The first obstacle of each player who has one, remembered so that lists can filter by it."""

    player = models.OneToOneField(
        Player, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="held"
    )
    #: The key of an `Obstacle`.
    obstacle = models.CharField(max_length=20, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.player_id}: {self.obstacle}"
