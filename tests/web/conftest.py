from pathlib import Path

import pytest

from tests.web.chromium import PHONE, chromium
from tests.web.hosts import Offline, Served, build_site
from tests.web.player import Player


def pytest_addoption(parser):
    parser.addoption("--site", type=Path, help="A site built with the example plugin, to test.")
    parser.addoption("--whole", action="store_true", help="Test all of the offline app.")


def pytest_collection_modifyitems(config, items):
    def is_wanted(item):
        marks = {mark.name for mark in item.iter_markers()}
        is_due = "essential" in marks or config.getoption("whole")
        return "offline" not in marks or (is_due and "needs_server" not in marks)

    items[:] = filter(is_wanted, items)


@pytest.fixture(scope="session")
def site(request, tmp_path_factory):
    return request.config.getoption("site") or build_site(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(params=[Served, pytest.param(Offline, marks=pytest.mark.offline)])
def host(request, log_path):
    made = request.param.for_test(request, log_path)
    yield made
    made.close()


@pytest.fixture
def visit(browser, host):
    """Open pages, which must raise no error, break no policy and load nothing from elsewhere."""
    players = []

    def open_page(device=PHONE, motion="reduce", script=""):
        page = host.new_page(browser, **device, reduced_motion=motion)
        page.add_init_script(script)
        players.append(Player(page, host.url, by_touch="has_touch" in device, wiring=host.wiring))
        return players[-1]

    yield open_page
    for player in players:
        player.page.close()
    assert [player.errors for player in players if player.errors] == []
