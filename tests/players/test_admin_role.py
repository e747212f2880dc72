import pytest
from django.contrib.auth.models import User

from config.editing import delete_value, find, set_value
from reldens_admin.workspace.errors import UserError


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("server/admin/roleId", "1"),
        ("server/admin/roleId", "0"),
        ("server/players/initialUser/roleId", "99"),
        ("server/players/guestUser/roleId", "99"),
    ],
)
def test_a_setting_that_makes_game_admins_takes_an_administrator(
    sample_game, admin_user, path, value
):
    before = find(path).value
    with pytest.raises(UserError, match="Only an administrator"):
        set_value(path, value, author=User(username="editor"))
    assert find(path).value == before
    set_value(path, value, author=admin_user)
    assert find(path).value == value


def test_an_editor_changes_other_roles_but_cannot_fall_back_on_the_default_admin_role(sample_game):
    editor = User(username="editor")
    set_value("server/players/initialUser/roleId", "5", author=editor)
    assert find("server/players/initialUser/roleId").value == "5"
    with pytest.raises(UserError, match="Only an administrator"):
        delete_value("server/admin/roleId", author=editor)
