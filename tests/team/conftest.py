import pytest
from django.contrib.auth.models import Group
from django.test import Client


@pytest.fixture
def log_in_as(django_user_model):
    """A client for a new member with this role, or with none."""

    def log_in(role):
        user = django_user_model.objects.create_user(f"a-{role}", is_staff=True)
        user.groups.set(Group.objects.filter(name=role))
        client = Client()
        client.force_login(user)
        client.user = user
        return client

    return log_in
