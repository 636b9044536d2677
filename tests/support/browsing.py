"""Chromium, and the steps that browser tests share."""

import warnings

import pytest
from playwright.sync_api import expect, sync_playwright

from workings.reports.exports.paper import BROWSER_SETTING, find_browser

BROWSER = find_browser()
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE = {"width": 375, "height": 740}

WHY_SKIPPED = f"The browser tests are skipped: no Chromium was found. Install it, or set {BROWSER_SETTING}."
if not BROWSER:
    # A quiet run prints warnings, but not the reasons for skips.
    warnings.warn(WHY_SKIPPED, stacklevel=1)
pytestmark = pytest.mark.skipif(not BROWSER, reason=WHY_SKIPPED)
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=QUIET)


@pytest.fixture
def page(browser):
    faults = []
    with browser.new_context(viewport=PHONE) as context:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        yield context.new_page()
    assert not faults


def see(page, text):
    expect(page.get_by_role("main")).to_contain_text(text)


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def download(page, name):
    with page.expect_download() as coming:
        follow(page, name)
    return coming.value.path()
