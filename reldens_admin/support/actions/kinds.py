"""The kinds of action, by the name that they have in an address."""

from reldens_admin.support.actions.accounts import Ban, ChangeRole, Unban
from reldens_admin.support.actions.items import Give, Take
from reldens_admin.support.actions.kind import Kind
from reldens_admin.support.actions.levels import GrantExperience, SetLevel
from reldens_admin.support.actions.messages import Kick
from reldens_admin.support.actions.moving import Move
from reldens_admin.support.actions.stats import Heal

#: In the order of their buttons.
FOR_ONE_PLAYER: dict[str, type[Kind]] = {
    kind.slug: kind
    for kind in (Give, Take, GrantExperience, SetLevel, Heal, Move, ChangeRole, Kick, Ban, Unban)
}
