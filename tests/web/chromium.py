"""Chromium, for the page's tests, benchmark and pictures."""

import os
import shutil
from contextlib import contextmanager
from importlib import import_module

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SMALL = PHONE | {"viewport": {"width": 320, "height": 480}}
SHORT = PHONE | {"viewport": {"width": 375, "height": 560}}
SIDEWAYS = PHONE | {"viewport": {"width": 667, "height": 320}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

_OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)


def find_chromium():
    names = os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, filter(None, names))), None)


def with_profile(browser, folder, **options):
    """Start another Chromium, which keeps its storage on disk as a player's does."""
    launch = browser.browser_type.launch_persistent_context
    return launch(folder, executable_path=find_chromium(), args=_OFFLINE, **options)


@contextmanager
def chromium():
    path = find_chromium()
    assert path, "Chromium is not on the PATH; install it, or name it in CHROMIUM"
    # The other tests are collected, and must run, where Playwright is not installed.
    with import_module("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_OFFLINE)
