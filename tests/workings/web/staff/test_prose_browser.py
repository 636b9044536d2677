"""The marking page in Chromium, at phone and desktop sizes, with no violation of any grade."""

import pytest
import stand_in
from browsing import PHONE, audit, follow, press, see
from playwright.sync_api import expect

from workings.course.prose.suggestions import Suggester

ROWS = "Each of the rows holds as many squares as there are columns."


def keys(page, after, *names):
    see(page, after)
    page.wait_for_load_state()
    for name in names:
        page.keyboard.press(name)


@pytest.mark.parametrize("size", [PHONE, {"width": 1280, "height": 800}], ids=["phone", "desktop"])
def test_a_ta_marks_slips_and_recovers(page, served, size):
    served.site.services.suggester = Suggester(stand_in.embed)
    essays = [ROWS, ROWS, f"{ROWS} Truly.", f"{ROWS} Indeed.", ROWS.replace("holds", "never holds")]
    for number, essay in enumerate(essays, start=1):
        served.upload(f"00{number}", q1_explain=f'"{essay}"')
    page.set_viewport_size(size)
    page.goto(served.url + served.invitation("Simulated TA"))
    page.get_by_label("Password").first.fill("simulated password")
    press(page, "Join")
    follow(page, "hw")
    follow(page, "Prose")
    audit(page, "5 to mark")
    follow(page, "A rectangle")
    audit(page, "2 students wrote")

    keys(page, "0 of 5 marked", "Enter", "a")
    see(page, "Tick what the answer earns")
    expect(page.locator("#beside input:checked")).to_have_count(2)
    expect(page.get_by_label("never")).not_to_be_checked()
    page.locator("summary").click()
    keys(page, "A rectangle is", "a", "0", "1", "2", "Enter", "Enter")
    keys(page, "2 of 5 marked", "Enter", "u")
    keys(page, "Undone for 2 students", "1", "2")
    page.get_by_role("button", name="Save and next").dblclick()
    see(page, "Saved for 2 students")

    if page.locator("#answer").inner_text() == essays[4]:
        keys(page, "2 of 5 marked", "s")
    audit(page, "only suggested")
    keys(page, "2 of 5 marked", "Enter")
    see(page, "Tick that you agree")
    keys(page, "2 of 5 marked", "y", "a", "Enter")
    keys(page, "4 of 5 marked", "0", "Enter")
    audit(page, "Nothing is waiting")
    follow(page, "Review marks")
    audit(page, "2 of 2, for 2 students")
    page.get_by_role("link", name="Mark again").last.click()
    keys(page, "gave 2 of 2", "c")
    page.keyboard.type("Use 1 line.\n")
    see(page, "Saved for 2 students")
    served.room.grade()
    parts = [served.room.part(f"00{number}", "explain") for number in range(1, 6)]
    assert [each["score"] for each in parts] == [2, 2, 2, 2, 0] and parts[0]["comment"] == "Use 1 line."
