"""These tests need the site in build/site. `make test-site` builds it first."""

import os
from urllib.parse import urlsplit

import pytest

from tests.site.hosting import SITE, hosting
from tests.web.harness import find_browser, launch

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 90_000  # only a failing test waits this long


def lacking(what):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"no {what}")


@pytest.fixture(scope="session", autouse=True)
def built():
    if not SITE.exists():
        lacking("build/site: run make site")


@pytest.fixture(scope="session")
def browser(clip):
    if not find_browser():
        lacking("Chromium: install it, or set SETFINDER_BROWSER to its path")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, launch(playwright, clip) as browser:
        yield browser


class Phone:
    """A browser with nothing stored. A script error, or a request for another host, fails the test."""

    def __init__(self, browser, host, **options):
        self.host, self.faults = host, []
        self.context = browser.new_context(
            **PHONE, reduced_motion="reduce", permissions=["camera"], **options
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("weberror", lambda event: self.faults.append(event.error))
        self.context.on(
            "console", lambda line: "Content Security" in line.text and self.faults.append(line.text)
        )
        self.context.on("request", self._check)

    def _check(self, request):
        remote = urlsplit(request.url).scheme not in ("blob", "data")
        if remote and not (request.url.startswith(self.host.url) and request.method == "GET"):
            self.faults.append(f"{request.method} {request.url}")

    def open(self, screen="", before=""):
        page = self.context.new_page()
        page.add_init_script(before)
        page.goto(self.host.url + (screen and f"#{screen}"))
        page.locator(".tabs a").first.wait_for()
        return page

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        assert not self.faults


@pytest.fixture
def host():
    with hosting() as host:
        yield host


@pytest.fixture
def phone(browser, host):
    with Phone(browser, host) as phone:
        yield phone
