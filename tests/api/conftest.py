import json

import pytest
from django.conf import settings
from django.test import Client

from reldens_admin.api.models import Token


class Caller:
    """Calls the API with a token of one scope."""

    def __init__(self, scope):
        self.secret = Token(name=scope, scope=scope).issue("test")
        self.client = Client(enforce_csrf_checks=True)

    def send(self, method, path, body=b"", **headers):
        headers = {"Authorization": f"Bearer {self.secret}"} | headers
        url = f"{settings.ROUTE_PATH}/api/v1/{path}"
        return self.client.generic(method, url, body, "application/json", headers=headers)

    def get(self, path, **headers):
        return self.send("GET", path, **headers)

    def put(self, name, value, value_type=None, **headers):
        body = json.dumps({"value": value, "type": value_type})
        return self.send("PUT", f"config/{name}", body, **headers)

    def delete(self, name, **headers):
        return self.send("DELETE", f"config/{name}", **headers)


@pytest.fixture
def caller(db):
    return Caller


@pytest.fixture
def writer(caller):
    return caller("write")
