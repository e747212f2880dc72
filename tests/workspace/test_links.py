import pytest

from objects.models import ObjectStat
from reldens_admin.sync.releases import cut_reviewed, everything
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.errors import Refused, UserError
from tests.support.config import setting
from tests.support.games import edit

pytestmark = pytest.mark.usefixtures("demo_game")


def test_a_reference_to_a_missing_row_stops_a_save_and_a_release():
    row = ObjectStat.objects.first()
    row.stat_id = 999
    with pytest.raises(Refused, match="stat 999"), action("Spoil", author="test"):
        row.save()
    edit(row)
    with pytest.raises(UserError, match="stat 999"):
        cut_reviewed("Spoilt", None, everything, author="test")


def test_the_starting_room_cannot_be_deleted_from_the_config():
    with pytest.raises(Refused, match="no starting room"), action("Delete", author="test"):
        setting("server/players/initialState/room_id").delete()
