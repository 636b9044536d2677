"""The tool inside a platform's frame."""

import re
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
from browsing import chromium
from launching import TEACHER, student
from playwright.sync_api import expect


def test_only_the_platform_may_frame_and_only_a_students_pages(connected):
    served, lms = connected

    def ancestors(caller, path):
        return re.search("frame-ancestors ([^;]*)", caller.get(path).headers["content-security-policy"])[1]

    assert ancestors(served.web, served.link("001")) == ancestors(served.web, "/lti/login") == lms.url
    assert {ancestors(served.instructor, path) for path in ("/", "/login", "/staff")} == {"'none'"}


@contextmanager
def framed(lms, *flags):
    """A page of the platform's, and a way to open the tool in a frame of it."""
    with chromium(*flags) as browser:
        page = browser.new_page()

        def open_link(**who):
            page.goto(f"{lms.url}/frame?{urlencode({'src': lms.click(**who)})}")
            return page.frame_locator("iframe")

        yield page, open_link


@contextmanager
def framed_with_no_cookies(lms):
    # Playwright's own list turns off the storage that browsers give a frame.
    with framed(lms, "--disable-features=Translate,OptimizationHints,MediaRouter") as (page, open_link):
        page.add_init_script("Object.defineProperty(document, 'cookie', { get: () => '', set() {} })")
        yield page, open_link


def see(place, text, role="main"):
    expect(place.get_by_role(role)).to_contain_text(text, timeout=30_000)


def in_new_tab(page, control):
    # By the keyboard, as a click can miss a frame from another site that has only just been drawn.
    with page.context.expect_page() as tab:
        control.press("Enter")
    return tab.value


@pytest.mark.browser
def test_in_a_frame_with_third_party_cookies_blocked(connected, eventually):
    _, lms = connected
    with framed(lms, "--test-third-party-cookie-phaseout") as (page, open_link):
        see(frame := open_link(**student(5)), "Simulated 005")
        frame.get_by_role("link", name="Answer in the page").press("Enter")
        frame.locator("[name=q1_area]").fill("7")
        frame.locator("button[name=review]").last.press("Enter")
        frame.get_by_role("button", name=re.compile("^Submit")).last.press("Enter")
        eventually(lambda: lms.said("u5"))
        assert all(each.get("partitionKey") for each in page.context.cookies())
        see(frame, "You wrote 7")
        frame.get_by_role("link", name="Practise", exact=True).press("Enter")
        frame.get_by_role("link", name="Explore").press("Enter")
        see(frame, "Move the slider")
        see(frame := open_link(choosing=True, **TEACHER), "4 points")
        frame.get_by_role("button", name="Choose hw").press("Enter")
        expect(frame.locator("body")).to_contain_text("The link was added.")
        button = open_link(**TEACHER).get_by_role("button", name="Open the staff pages")
        see(in_new_tab(page, button), "Simulated Teacher", "banner")


@pytest.mark.browser
def test_in_a_frame_with_no_cookie_of_any_kind(connected):
    _, lms = connected
    with framed_with_no_cookies(lms) as (page, open_link):
        see(open_link(**student(5)), "Simulated 005")
        assert not page.context.cookies()
        page.add_init_script("Object.defineProperty(window, 'sessionStorage', { get() { throw Error() } })")
        link = open_link(**student(5)).get_by_role("link", name="Open it in a new tab")
        see(in_new_tab(page, link), "Simulated 005")


@pytest.mark.browser
def test_a_slow_launch_offers_no_button_that_would_send_it_twice(connected):
    _, lms = connected
    with framed_with_no_cookies(lms) as (page, open_link):
        # The frame stays on its page, as it does while the answer is slow to come.
        page.add_init_script(
            "const send = HTMLFormElement.prototype.submit;"
            "HTMLFormElement.prototype.submit = function () {"
            "  if (this.id === 'resume') this.dataset.sent = 'yes'; else send.call(this); }"
        )
        frame = open_link(**student(4))
        expect(frame.locator("#resume")).to_have_attribute("data-sent", "yes", timeout=30_000)
        assert not frame.get_by_role("button").count()
