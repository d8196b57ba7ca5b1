"""The system's Chromium, for tests that drive a real page."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

from tests.support.servers import ROOT

PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
# A test's browser talks to the page under test and to nobody else.
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.*, EXCLUDE ::1",
]


def find_chromium():
    if path := next(filter(None, map(shutil.which, PROGRAMS)), None):
        return path
    return _go_without(f"a browser, and none of {', '.join(PROGRAMS)} is on the PATH")


def node_file(name):
    """The path of a file of an npm package, such as `axe-core/axe.min.js`."""
    path = ROOT / "node_modules" / name
    return path if path.exists() else _go_without(f"{name}, which `make lint-js` installs")


def _go_without(what):
    """The test is skipped, except in CI, where a skip would go unseen."""
    reason = f"this test needs {what}"
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@asynccontextmanager
async def chromium():
    """Use it as `async with chromium() as browser`."""
    path = find_chromium()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=FLAGS)
        try:
            yield browser
        finally:
            await browser.close()
