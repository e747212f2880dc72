from django.db import models

from reldens_admin.workspace.fields import Reference, Unsigned, Varchar
from reldens_admin.workspace.models import Mirror, Tracked
from rooms.models import DIRECTIONS, Room


class GameUser(Mirror):
    """An account in the game. Its password hash is never copied."""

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


class Player(Mirror):
    user = Reference(GameUser, models.DO_NOTHING, null=True, related_name="players")
    name = Varchar(db_index=True)

    class Meta(Mirror.Meta):
        db_table = "players"

    def __str__(self) -> str:
        return self.name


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

    class Meta:
        db_table = "player_moves"
        verbose_name = "move"

    def __str__(self) -> str:
        return f"{self.player or self.player_id} to {self.room or self.room_id}"
