import os

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = [
    "tests.support.games",
    "tests.support.demo",
    "tests.support.browser",
    "tests.support.mysql",
    "tests.support.reldens",
    "tests.support.live",
]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    needs_reldens = "reldens_project" in item.fixturenames
    if report.skipped and os.environ.get("CI") and not needs_reldens:
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure: {report.longrepr}"
    return report
