import os
import shutil
import threading

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("TEST_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not on the PATH; name it in TEST_CHROMIUM")
    # Playwright keeps an event loop in this thread, which Django takes for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


def _wait_for_requests():
    """A request outlives its window, and would hold the database while that is emptied."""
    for thread in threading.enumerate():
        if "process_request_thread" in thread.name:
            thread.join(20)


@pytest.fixture
def page(browser, live_server, admin_client):
    """A 1280-pixel window, logged in as a superuser. An error in its console fails the test."""
    context = browser.new_context(base_url=live_server.url, viewport={"width": 1280, "height": 800})
    context.set_default_timeout(20_000)
    name = settings.SESSION_COOKIE_NAME
    session = admin_client.cookies[name].value
    place = {"domain": live_server.thread.host, "path": settings.SESSION_COOKIE_PATH}
    context.add_cookies([{"name": name, "value": session} | place])
    page = context.new_page()
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
    yield page
    context.close()
    _wait_for_requests()
    assert page.errors == []
