"""The API does what its OpenAPI description and its manual say."""

import json
import os
import re
import shutil
import subprocess

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.games import ROOT

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
#: Random names would seldom get past the first 404.
REAL = {
    "scope": ["server", "client"],
    "path": ["rooms/world", "rooms/world/gravity", "shop/tax"],
    "name": ["edge-doors", "edge-fail-object-layer"],
}


@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
def test_schemathesis_finds_no_fault(transactional_db, edge_game, writer, mode):
    schema = schemathesis.openapi.from_wsgi(reverse("api:openapi-json"), get_wsgi_application())
    statuses = set()

    @settings(max_examples=150)
    @given(case=schema.as_strategy(generation_mode=mode), data=st.data())
    def call(case, data):
        for name, drawn in (case.path_parameters or {}).items():
            case.path_parameters[name] = data.draw(st.sampled_from([*REAL[name], drawn]))
        headers = {"Authorization": f"Bearer {writer.secret}"}
        statuses.add(case.call_and_validate(headers=headers, checks=CHECKS).status_code)

    call()
    assert {200, 404, 422} <= statuses


def test_the_manuals_examples_print_what_it_says(live_server, demo_game, writer, tmp_path):
    if not (shutil.which("curl") and shutil.which("bash")):
        pytest.skip("curl or bash is not on the PATH")
    manual = (ROOT / "docs/api.md").read_text()
    lines = "".join(re.findall(r"```console\n(.*?)```", manual, re.DOTALL)).splitlines()
    commands = [line[2:] for line in lines if line.startswith("$ ")]
    assert sum("curl" in command for command in commands) == manual.count("curl -")
    variables = {"API": f"{live_server.url}/reldens-admin/api/v1", "TOKEN": writer.secret}
    result = subprocess.run(
        ["bash", "-ec", "; echo\n".join(commands)],
        env=os.environ | variables | {"no_proxy": "*"},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=True,
    )
    printed = [line for line in result.stdout.splitlines() if line]
    assert printed == [line for line in lines if not line.startswith("$ ")]


def test_the_reference_page_works_offline_under_the_content_policy(page, live_server, writer):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(reverse("api:openapi-view"))
    page.get_by_role("button", name="Authorize").click()
    page.get_by_role("textbox").fill(writer.secret)
    page.get_by_role("button", name="Apply credentials").click()
    page.get_by_role("button", name="Close").last.click()
    page.get_by_text("Read Scope").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_placeholder("scope").fill("client")
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table tbody .response-col_status")).to_have_text("200")
    assert all(url.startswith((live_server.url, "data:")) for url in requested)


def test_the_example_of_a_put_is_accepted(writer, sample_game):
    [example] = writer.get("openapi.json").json()["components"]["schemas"]["NewValue"]["examples"]
    body = json.dumps(example)
    assert writer.send("PUT", "config/server/shop/tax", body).status_code == 201
