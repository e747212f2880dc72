import pytest
from django.contrib.auth.models import Group, Permission, User
from django.core.management import call_command
from django.urls import reverse

PASSWORD = "correct-horse-9"
WHO_MAY = {
    "rooms.view_room": {"viewer", "support", "editor", "publisher"},
    "workspace.view_workspace": {"viewer", "support", "editor", "publisher"},
    "rooms.change_room": {"editor", "publisher"},
    "players.add_playermove": {"support", "editor", "publisher"},
    "players.act_on_players": {"support", "publisher"},
    "workspace.change_workspace": {"editor", "publisher"},
    "workspace.pull": {"publisher"},
    "workspace.release": {"publisher"},
    "workspace.publish": {"publisher"},
    "players.view_email": set(),
    "players.view_private_chat": set(),
    "auth.change_user": set(),
}


def roles_with(name):
    app, codename = name.split(".")
    permission = Permission.objects.get(content_type__app_label=app, codename=codename)
    return set(permission.group_set.values_list("name", flat=True))


def add(client, username, role, **more):
    data = {"username": username, "role": role, "password1": PASSWORD, "password2": PASSWORD}
    return client.post(reverse("admin:auth_user_add"), data | more)


def change(client, user, role):
    data = {"username": user.username, "role": role, "is_active": "on"}
    return client.post(reverse("admin:auth_user_change", args=[user.pk]), data)


def test_each_role_has_its_permissions(db):
    assert {name: roles_with(name) for name in WHO_MAY} == WHO_MAY


def test_support_is_a_viewer_who_acts_on_players(db):
    viewer, support = (
        set(Group.objects.get(name=name).permissions.values_list("codename", flat=True))
        for name in ("viewer", "support")
    )
    moves = {f"{verb}_playermove" for verb in ("add", "change", "delete")}
    assert support == viewer | moves | {"act_on_players"}


def test_private_chat_is_given_to_a_person_apart_from_addresses(admin_client):
    listed = admin_client.get(add(admin_client, "helper", "support", reads_private_chat="on").url)
    assert ">Private chat<" in listed.text
    user = User.objects.get(username="helper")
    assert user.has_perms(["players.act_on_players", "players.view_private_chat"])
    assert not user.has_perm("players.view_email")


def test_migrating_brings_the_roles_back_into_step(transactional_db):
    Group.objects.get(name="viewer").permissions.set(Permission.objects.filter(codename="publish"))
    Group.objects.filter(name="editor").delete()
    call_command("migrate", verbosity=0)
    assert {name: roles_with(name) for name in WHO_MAY} == WHO_MAY


def test_a_person_is_added_with_a_role_in_one_step(admin_client, client):
    added = add(admin_client, "writer", "editor", sees_email="on")
    assert added.url == reverse("admin:auth_user_changelist")
    assert "Editor" in admin_client.get(added.url).text
    user = User.objects.get(username="writer")
    assert user.has_perms(["rooms.change_room", "players.view_email"])
    assert not user.has_perm("workspace.publish")
    client.post(reverse("admin:login"), {"username": "writer", "password": PASSWORD})
    assert client.get(reverse("admin:rooms_room_changelist")).status_code == 200


def test_a_new_role_replaces_the_old_one(admin_client):
    add(admin_client, "boss", "administrator", sees_email="on")
    change(admin_client, User.objects.get(username="boss"), "viewer")
    user = User.objects.get(username="boss")
    assert user.has_perm("rooms.view_room")
    assert not user.has_perm("rooms.change_room")
    assert not user.has_perm("players.view_email")


def test_a_weak_password_is_refused(admin_client):
    response = add(admin_client, "writer", "editor", password1="password", password2="password")
    assert "too common" in response.text


def test_an_administrator_cannot_demote_or_delete_themselves(admin_client, admin_user):
    assert admin_client.get(reverse("admin:auth_user_change", args=[admin_user.pk])).text.count(
        "Only another administrator"
    )
    assert change(admin_client, admin_user, "viewer").status_code == 403
    delete = reverse("admin:auth_user_delete", args=[admin_user.pk])
    assert admin_client.post(delete, {"post": "yes"}).status_code == 403


@pytest.mark.parametrize("with_djangos_permissions", [False, True])
def test_nobody_else_can_raise_their_rights(log_in_as, admin_user, with_djangos_permissions):
    client = log_in_as("publisher")
    if with_djangos_permissions:
        client.user.user_permissions.set(Permission.objects.filter(content_type__app_label="auth"))
    take_over = reverse("admin:auth_user_password_change", args=[admin_user.pk])
    attempts = [
        change(client, client.user, "administrator"),
        add(client, "second", "administrator"),
        client.post(take_over, {"password1": PASSWORD, "password2": PASSWORD}),
    ]
    assert [response.status_code for response in attempts] == [403] * 3


def test_an_administrator_sets_a_new_password_for_somebody(admin_client, log_in_as):
    user = log_in_as("viewer").user
    url = reverse("admin:auth_user_password_change", args=[user.pk])
    assert admin_client.get(url).text.count('type="password"') == 2
    admin_client.post(url, {"password1": PASSWORD, "password2": PASSWORD})
    assert User.objects.get(pk=user.pk).check_password(PASSWORD)
