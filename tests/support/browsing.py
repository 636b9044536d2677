"""Chromium, and the steps that browser tests share."""

from contextlib import contextmanager

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright

from workings.reports.exports.paper import find_browser

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Off, these make each page a third cheaper: no address bar is drawn, and a tab keeps its frame between pages.
_COSTLY = [
    "InitialWebUI", "PreloadTopChromeWebUI", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "RenderDocument",
    "SpareRendererForSitePerProcess",
]  # fmt: skip
# Chromium heeds only the last list of features to turn off, so Playwright's own must be given again.
_OFF_IN_PLAYWRIGHT = [
    "AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "LensOverlay",
    "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView", "ThirdPartyStoragePartitioning",
]  # fmt: skip
CHEAPER = ["--disable-gpu", f"--disable-features={','.join(_COSTLY + _OFF_IN_PLAYWRIGHT)}"]
PHONE = {"width": 375, "height": 740}
# Only the first element that breaks each rule is sent back, as the whole report is slow to pass to Python.
_VIOLATIONS = """axe.run({resultTypes: ["violations"]})
  .then((report) => report.violations.map((each) => [each.id, each.nodes[0].html]))"""

expect.set_options(timeout=30_000)


@contextmanager
def chromium(*flags, program=None):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program or find_browser(), args=[*QUIET, *flags])


def assert_accessible(page):
    """The page breaks no rule of axe-core, and does not scroll sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    assert page.evaluate(_VIOLATIONS) == [], (page.url, page.viewport_size)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url


def audit(page, text):
    see(page, text)
    page.wait_for_load_state()
    assert_accessible(page)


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
