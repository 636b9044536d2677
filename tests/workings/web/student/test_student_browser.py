"""A student's pages in Chromium, each checked at phone and desktop sizes, and a real JupyterLab."""

import json
import re

from browsing import assert_accessible, download, follow, press, see
from classroom import RECTANGLE, Classroom, run
from isolation import require_isolation
from lab import jupyter_lab
from playwright.sync_api import expect
from waiting import until

SIZES = {"desktop": {"width": 1280, "height": 800}, "phone": {"width": 375, "height": 740}}
WITH_A_CHOICE = RECTANGLE.replace(
    "  explain:",
    "  taller:\n    ask: Which is longer?\n"
    "    options: {w: {text: The width}, h: {text: The height, right: true}}\n  explain:",
)
# A link inside a sentence is exempt, as in WCAG. A tick's target is its whole label.
TOO_SMALL = """() => [...document.querySelectorAll("a:not(.skip), button, summary, select, textarea, input")]
  .filter((each) => each.checkVisibility())
  .filter((each) => !(each.matches("p > a:not(.button)") && each.parentNode.childNodes.length > 1))
  .filter((each) => { const box = (each.closest(".tick") ?? each).getBoundingClientRect();
    return Math.min(box.width, box.height) < 43.5; })
  .map((each) => each.outerHTML)"""


def audit(page, text):
    see(page, text)
    page.wait_for_load_state()
    for size in SIZES.values():
        page.set_viewport_size(size)
        assert_accessible(page)
    assert not page.evaluate(TOO_SMALL), page.url


def test_a_student_always_sees_what_is_submitted(page, serving, tmp_path):
    with serving(Classroom(tmp_path, size=1, problem=WITH_A_CHOICE)) as served:
        room = served.room
        room.do("settings", "--due", "2099-03-02", "--grace-minutes", "15", "--late-penalty", "12.5")
        room.set_second("--due", "2020-01-01")
        width, height = room.sides("001")
        page.goto(served.url + served.room.course_links()["001"])
        follow(page, "hw")
        page.get_by_label("Your saved notebook").set_input_files(room.hand_in("a.pdf", "%PDF-1.7"))
        press(page, "Submit the notebook")
        audit(page, "is not a submission")
        follow(page, "Back to your homework")
        work = room.work("001", q1_area=width + height, q1_taller='"a"')
        page.get_by_label("Your saved notebook").set_input_files(room.hand_in("a.ipynb", work))
        press(page, "Submit the notebook")
        page.get_by_role("combobox").select_option(label="1.1 Find its area.")
        page.get_by_label("Why should its mark change").fill("Please look again.")
        press(page, "Send the request")
        expect(page.locator("#q1_area")).to_contain_text("Please look again.")
        audit(page, "Submission 1")

        follow(page, "Change my answers")
        see(page, "These answers are submitted.")
        page.wait_for_load_state()
        page.route(
            "**/answer", lambda route: route.abort() if route.request.method == "POST" else route.continue_()
        )
        page.get_by_label("Find its area").fill(str(width * height))
        page.get_by_role("radio").last.check()
        see(page, "Not saved. Check your connection.")
        page.once("dialog", lambda dialog: dialog.accept())
        page.reload()
        see(page, "Not saved.")
        page.unroute("**/answer")
        press(page, "Save")
        expect(page.get_by_text("✎ Not submitted").locator("visible=true")).to_have_count(2)
        audit(page, "Saved, not submitted.")
        follow(page, "My course")
        audit(page, "Changes not submitted")
        follow(page, "hw")
        audit(page, "loses 12.5% of its score")
        follow(page, "Review and submit")
        audit(page, "changed 2 answers")
        press(page, "Submit")
        expect(page.locator("#q1_area")).to_contain_text("Correct")
        expect(page.locator("#q1_half")).to_contain_text(f"You wrote {width * height / 2}")

        room.do("settings", "--feedback", "solutions")
        follow(page, "My homework")
        see(page, "closes this sheet for good")
        follow(page, "Worked solutions")
        audit(page, "Every row holds")


def test_practice_keeps_typed_work_and_no_stale_verdict(page, served):
    run("rules", served.room.course, "--own-practice", "assigned")
    served.upload("001", q1_area=sum(served.room.sides("001")))
    page.goto(f"{served.url}{served.room.course_links()['001']}/practice")
    audit(page, "You added the sides.")
    follow(page, "A rectangle")
    page.wait_for_load_state()
    width, height = map(int, re.search(r"is (\d+) by (\d+)", page.content()).groups())
    area, half, verdicts = (
        page.get_by_label("its area"),
        page.get_by_label("Find half"),
        page.locator(".verdict"),
    )
    press(page, "Hint 1.1")
    expect(page.get_by_text("Multiply the sides.")).to_be_hidden()
    press(page, "Hint 1.1")
    expect(page.get_by_text("Multiply the sides.")).to_be_visible()
    area.fill(str(width * height))
    area.press("Enter")
    expect(verdicts).to_have_count(1)

    page.context.set_offline(True)
    half.fill(f"{width * height}/2")
    press(page, "Check 1.2")
    audit(page, "Not checked. Check your connection.")
    page.context.set_offline(False)
    page.reload()
    expect(half).to_have_value(f"{width * height}/2")
    expect(verdicts).to_have_count(1)
    press(page, "Check 1.2")
    audit(page, "1 of 1 solved")
    half.fill("3")
    expect(verdicts).to_have_count(1)
    expect(page.get_by_text("Every step that can be checked")).to_have_count(0)
    half.press("Enter")
    see(page, "Not right")
    see(page, "1 of 1 solved")


def test_a_notebook_goes_through_jupyterlab_and_the_check_agrees_with_the_mark(browser, served, tmp_path):
    require_isolation()
    (folder := tmp_path / "home").mkdir()
    (width, height), path = served.room.sides("001"), folder / "hw.ipynb"
    with browser.new_context(viewport={"width": 1280, "height": 2000}) as context:
        site, lab = context.new_page(), context.new_page()
        site.goto(served.url + served.link("001"))
        path.write_bytes(download(site, "Download your notebook").read_bytes())

        def cell(text):
            return lab.locator(".jp-Cell", has_text=text).first

        def answer(area):
            cell("Answers to problem 1").locator(".cm-content").click()
            lab.keyboard.press("ControlOrMeta+a")
            lab.keyboard.insert_text(
                f'# Answers to problem 1\nq1_area = {area}\nq1_half = q1_area / 2\nq1_explain = "Rows."'
            )
            lab.keyboard.press("Shift+Enter")

        def check_says(text):
            expect(lab.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
            cell("Check problem 1").click(position={"x": 300, "y": 15})
            expect(cell("Check problem 1")).to_have_class(re.compile("jp-mod-active"))
            lab.keyboard.press("Control+Enter")
            expect(lab.locator(".jp-OutputArea", has_text="This is not a mark")).to_contain_text(text)

        def hand_in(marker, points):
            lab.keyboard.press("ControlOrMeta+s")
            until(lambda: marker in path.read_text("utf-8"))
            site.goto(served.url + served.link("001"))
            site.get_by_label("Your saved notebook").set_input_files(path)
            press(site, "Submit the notebook")
            see(site, points)

        with jupyter_lab(folder) as address:
            lab.goto(address)
            expect(lab.get_by_text("| Idle")).to_be_visible(timeout=120_000)
            lab.locator("strong", has_text="click on this sentence").click()
            lab.keyboard.press("Shift+Enter")
            lab.keyboard.press("Shift+Enter")
            expect(lab.locator(".jp-OutputArea", has_text="The checker is ready.")).to_be_visible()

            answer("int(input())")
            lab.locator(".jp-Stdin-input").fill(str(width * height))
            lab.keyboard.press("Enter")
            check_says("nobody is there")
            hand_in("nobody is there when it is marked. Mend", "0 of 4 points")

            # Scratch work is added below the answer that uses it, and then deleted.
            lab.keyboard.press("b")
            lab.keyboard.press("Enter")
            lab.keyboard.insert_text(f"side = {width}")
            lab.keyboard.press("Control+Enter")
            answer(f"side * {height}")
            hand_in(f"side * {height}", "0 of 4 points")
            check_says("side is set further down")
            cell(f"side = {width}").locator(".cm-content").click()
            cell(f"side = {width}").get_by_role("button", name="Delete").click()
            lab.get_by_role("dialog").get_by_role("button", name="Delete").click()
            check_says("has been changed or deleted")

            served.room.do("settings", "--attempt-limit", "3")
            answer(f"int({width} * {height})")
            check_says("Passed the form check")
            hand_in(f"int({width} * {height})", "2 of 4 points")
    assert json.loads(path.read_text("utf-8"))["metadata"]["language_info"]["version"]


def test_what_is_typed_before_the_script_arrives_is_saved(page, served):
    held = []
    page.route("**/kept.js", lambda route: held.append(route))
    page.goto(f"{served.url}{served.link('001')}/answer", wait_until="commit")
    page.get_by_label("Find its area").fill("4217")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    page.wait_for_load_state()
    page.unroute("**/kept.js")
    page.get_by_role("button", name="Review and submit").last.click()
    page.wait_for_url("**/submit")
    see(page, "4217")


def test_review_is_reached_after_a_save_that_failed(page, served):
    page.clock.install()
    page.goto(f"{served.url}{served.link('001')}/answer")
    page.route("**/answer", lambda route: route.abort())
    page.get_by_label("Find its area").fill("4217")
    press(page, "Review and submit")
    see(page, "Not saved.")
    page.unroute("**/answer")
    page.clock.fast_forward(5000)
    page.wait_for_url("**/submit")
    see(page, "4217")


def test_a_student_is_told_of_a_save_that_hangs_and_a_reload_loses_nothing(page, served):
    page.on("dialog", lambda dialog: dialog.accept())
    page.clock.install()
    page.goto(f"{served.url}{served.link('001')}/answer")
    page.route("**/answer", lambda route: None, times=1)
    with page.expect_request("**/answer"):
        page.get_by_label("Find its area").fill("4217")
        press(page, "Review and submit")
    page.clock.fast_forward(10_000)
    see(page, "Not saved yet.")
    page.reload()
    see(page, "Saved, not submitted.")
    press(page, "Review and submit")
    page.wait_for_url("**/submit")
    see(page, "4217")


def test_typing_while_review_waits_for_a_save_keeps_the_student_on_the_page(page, served):
    held, questions = [], []
    page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.accept()))
    page.goto(f"{served.url}{served.link('001')}/answer")
    page.route("**/answer", lambda route: held.append(route))
    press(page, "Review and submit")
    while not held:
        page.wait_for_timeout(20)
    page.get_by_label("Find its area").fill("4217")
    # Unrouting lets the held save through.
    page.unroute("**/answer")
    see(page, "Saved, not submitted.")
    assert page.url.endswith("/answer") and not questions


def test_each_press_shows_the_next_hint_and_they_stay(page, served, monkeypatch):
    monkeypatch.setattr(
        "workings.practice.tutoring.hint_ladder", lambda part: ["Look.", "Think.", "Try $x^2$."]
    )
    run("rules", served.room.course, "--own-practice", "assigned")
    page.goto(f"{served.url}{served.link('001')}/practice/shapes-01?seed=1")
    shown = page.locator("[data-hint]:visible")
    for count in (1, 2):
        press(page, "Hint 1.1")
        expect(shown).to_have_count(count)
    page.get_by_label("its area").fill("3")
    press(page, "Check 1.1")
    see(page, "Not right")
    expect(shown).to_have_count(2)
    page.reload()
    expect(shown).to_have_count(2)
    press(page, "Hint 1.1")
    expect(shown.last).to_be_focused()
    expect(page.get_by_role("button", name="Hint 1.1")).to_be_hidden()
    audit(page, "Hint 3 of 3.")


def test_practice_keeps_what_is_typed_before_its_script_arrives(page, served):
    held, area = [], page.get_by_label("Find its area")
    run("rules", served.room.course, "--own-practice", "assigned")
    page.goto(f"{served.url}{served.link('001')}/practice/shapes-01?seed=1")
    area.fill("12")
    page.route("**/practice.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    area.fill("4217")
    while not held:
        page.wait_for_timeout(20)
    page.unroute("**/practice.js")
    page.wait_for_load_state()
    assert area.input_value() == "4217"
