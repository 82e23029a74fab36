"""Remake the manual's pictures of the page, by playing it from fixed seeds."""

import os
import tempfile
from pathlib import Path

from tests.cli.serve.serving import serving
from tests.support import ROOT
from tests.web.chromium import PHONE, chromium
from tests.web.player import Player

IMAGES = ROOT / "docs" / "images"
ALICE = "--name", "Alice", "--paytable", "9-6", "--mute"


def holding_jacks(page, server, *, by_touch=False):
    player = Player(page, server.url, by_touch=by_touch)
    player.advance("Deal")
    player.hold(2, 3)
    return player


def desktop(browser, log):
    """A hint, with the value of every hold."""
    with serving(log, *ALICE, "--variant", "jacks", "--seed", 3) as server:
        page = browser.new_page(viewport={"width": 1100, "height": 700}, reduced_motion="reduce")
        player = holding_jacks(page, server)
        player.press("Hint")
        player.find(".extra table")
        page.screenshot(path=IMAGES / "browser.png")


def phone(browser, log):
    """A win at triple play."""
    with serving(log, *ALICE, "--variant", "ddb", "--lines", 3, "--seed", 3) as server:
        tall = PHONE | {"viewport": {"width": 360, "height": 700}}
        page = browser.new_page(**tall, reduced_motion="reduce")
        player = holding_jacks(page, server, by_touch=True)
        player.advance("Draw")
        player.find(".message.result")
        page.screenshot(path=IMAGES / "phone.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        os.environ["VP_HOME"] = home
        desktop(browser, Path(home, "desktop.log"))
        phone(browser, Path(home, "phone.log"))
