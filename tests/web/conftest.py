import pytest

from tests.web.chromium import PHONE, chromium
from tests.web.hosts import HOSTS
from tests.web.player import Player


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(params=HOSTS)
def host(request, log_path):
    made = request.param(log_path)
    yield made
    made.stop()


@pytest.fixture
def visit(browser, host):
    """Open pages, which must raise no error, break no policy and load nothing from elsewhere."""
    players = []

    def open_page(device=PHONE, motion="reduce", script=""):
        page = browser.new_page(**device, reduced_motion=motion)
        page.add_init_script(script)
        players.append(Player(page, host.url, by_touch="has_touch" in device, wiring=host.WIRING))
        return players[-1]

    yield open_page
    for player in players:
        player.page.close()
    assert [player.errors for player in players if player.errors] == []
