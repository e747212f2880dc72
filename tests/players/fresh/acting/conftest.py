import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from tests.support.acting import Desk


@pytest.fixture
def support(db):
    user = User.objects.create(username="sam", is_staff=True)
    user.groups.add(Group.objects.get(name="support"))
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def desk(dev, support):
    """Support's pages for dev, where nobody has played for months."""
    dev.query("UPDATE users_login SET logout_date = login_date")
    return Desk(support, dev.environment)
