"""The system's Chromium, for tests that drive a real page."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
# A test's browser talks to the page under test and to nobody else.
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


def find_chromium():
    """Its path. Without one the test is skipped, except in CI, where a skip would go unseen."""
    if path := next(filter(None, map(shutil.which, PROGRAMS)), None):
        return path
    reason = f"this test needs a browser, and none of {', '.join(PROGRAMS)} is on the PATH"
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
