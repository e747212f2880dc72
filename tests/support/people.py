"""People with few permissions."""

from django.contrib.auth.models import Permission, User
from django.test import Client


def client_with(*codenames):
    """Logged in as a member of staff who has only these permissions."""
    user = User.objects.create(username=f"member-{User.objects.count()}", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    client = Client()
    client.force_login(user)
    return client
