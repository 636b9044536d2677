"""A timed quiz and a mastery homework on a phone, and the staff's pages that go with them, in Chromium."""

import base64

import pytest
from authors_notebooks import DOT
from browsing import PHONE, assert_accessible, follow, press, see
from classroom import PLAIN, Classroom, sides_in
from playwright.sync_api import expect


def area_on(page):
    [(width, height)] = sides_in(page.content())
    return width * height


def room_with(tmp_path, *options):
    return Classroom(tmp_path, problem=PLAIN, options=("--set", "shapes", *options))


def sign_in(page, served):
    served.instructor.get("/staff")
    cookies = served.instructor.cookies.items()
    page.context.add_cookies([{"name": name, "value": value, "url": served.url} for name, value in cookies])


def test_a_timed_quiz_goes_on_after_a_reload_and_hands_itself_in(serving, tmp_path, page, clock):
    with serving(room_with(tmp_path, "--time-limit", 20)) as served:
        page.goto(served.url + served.link("001"))
        assert_accessible(page)
        press(page, "Start the clock")
        expect(page.get_by_role("timer")).to_contain_text("19:")
        page.get_by_label("Find its area").fill(str(area_on(page)))
        see(page, "Saved, not submitted.")
        assert_accessible(page)
        clock.wait(minutes=19, seconds=56)
        page.reload()
        expect(page.get_by_role("timer")).to_contain_text("0:0")
        page.get_by_label("Find half").fill(str(area_on(page) / 2))
        expect(page.get_by_role("timer")).to_have_text("Time is up")
        clock.wait(seconds=10)
        see(page, "Your time is up.")
        see(page, "2 of 2 points")
        assert_accessible(page)


def test_a_mastery_homework_from_a_miss_to_solved(serving, tmp_path, page):
    with serving(room_with(tmp_path, "--mode", "mastery")) as served:
        page.goto(served.url + served.link("001"))
        assert_accessible(page)
        follow(page, "Problem 1")
        first = area_on(page)
        page.get_by_label("Find its area").fill("12")
        page.keyboard.press("Enter")
        see(page, "Saved, not checked.")
        press(page, "Check")
        see(page, "You have left 1 part blank.")
        assert_accessible(page)
        page.get_by_label("Find half").fill("5")
        page.get_by_role("button", name="Check").dblclick()
        see(page, f"Answer: {first:,}")
        assert_accessible(page)
        follow(page, "Try fresh numbers")
        expect(page.get_by_label("Find its area")).to_have_value("")
        area = area_on(page)
        assert area != first
        page.get_by_label("Find its area").fill(str(area))
        page.get_by_label("Find half").fill(str(area / 2))
        press(page, "Check")
        see(page, "Solved.")
        assert len(served.attempts("001")) == 2


def test_paper_is_typed_in_by_keyboard_alone(serving, tmp_path, page):
    with serving(room_with(tmp_path)) as served:
        sign_in(page, served)
        width, height = served.room.sides("002")
        page.goto(f"{served.url}/staff/a/hw/paper")
        assert_accessible(page)
        assert page.locator("body > header").bounding_box()["height"] < PHONE["height"] / 6
        page.keyboard.type("002\n")
        expect(page.get_by_label("Find its area")).to_be_focused()
        page.wait_for_load_state()
        page.keyboard.type(f"{width * height}\n")
        # Attaching a scan draws the page again, and what was typed must still be there.
        page.get_by_label("A scan or photo").set_input_files(
            {"name": "a.png", "mimeType": "image/png", "buffer": base64.b64decode(DOT)}
        )
        press(page, "Attach")
        expect(page.get_by_alt_text("The scan a.png")).to_have_js_property("naturalWidth", 1)
        expect(page.get_by_label("Find its area")).to_have_value(str(width * height))
        assert_accessible(page)
        page.keyboard.type(f"\n{width * height / 2}\n\n")
        see(page, "now 2 of 2")
        expect(page.get_by_label("The sheet's code")).to_be_focused()


@pytest.mark.parametrize("path", ["/clocks", "/as-student"])
def test_the_staffs_view_of_a_quiz(serving, tmp_path, page, path):
    with serving(room_with(tmp_path, "--time-limit", 20)) as served:
        sign_in(page, served)
        served.web.post(f"{served.link('001')}/start")
        page.goto(f"{served.url}/staff/a/hw{path}")
        see(page, "Simulated 001")
        assert_accessible(page)


def test_the_queue_keeps_a_chosen_ruling_and_the_ruling_can_be_changed(serving, tmp_path, page):
    room = Classroom(tmp_path, problem=PLAIN)
    for number in (2, 3, 4):
        room.add_problem(number)
    room.do("generate", "--set", "shapes", "--start-over")
    # Each half follows from an area that is a friend's.
    areas = [width * height for width, height in sides_in(room.handout("002").read_text())]
    copied = {
        f"q{n}_{name}": area / share
        for n, area in enumerate(areas, 1)
        for name, share in (("area", 1), ("half", 2))
    }
    with serving(room) as served:
        served.upload("001", **copied)
        sign_in(page, served)
        page.clock.install()
        page.goto(f"{served.url}/staff/a/hw/queue")
        expect(ruling := page.get_by_label("follow-through marks")).to_have_value("")
        ruling.select_option("refuse")
        served.web.upload(served.link("003"), "junk")
        page.clock.run_for(12_000)
        page.get_by_label("Reason").first.fill("Copied.")
        press(page, "Decide")
        see(page, "now 0 of 8")
        page.goto(f"{served.url}/staff/a/hw/work?student=001")
        page.get_by_label("4 refused follow-through marks").select_option("grant")
        page.get_by_label("Reason").first.fill("Explained.")
        press(page, "Decide")
        see(page, "was 0 of 8; now 4 of 8")


def test_a_check_with_no_connection_keeps_the_answers_and_is_made_once_it_is_back(serving, tmp_path, page):
    with serving(room_with(tmp_path, "--mode", "mastery")) as served:
        page.clock.install()
        page.goto(f"{served.url}{served.link('001')}/problems/1")
        area = area_on(page)
        page.route("**/problems/1", lambda route: route.abort())
        page.get_by_label("Find its area").fill(str(area))
        page.get_by_label("Find half").fill(str(area / 2))
        press(page, "Check")
        see(page, "Not saved.")
        page.unroute("**/problems/1")
        page.clock.fast_forward(5000)
        see(page, "Solved.")
        assert len(served.attempts("001")) == 1


def test_checking_in_an_old_tab_shows_the_try_that_was_checked(serving, tmp_path, page):
    with serving(room_with(tmp_path, "--mode", "mastery")) as served:
        for tab in (tabs := [page, page.context.new_page()]):
            tab.goto(f"{served.url}{served.link('001')}/problems/1")
        for tab, typed in zip(tabs, ["4217", "4218"], strict=True):
            tab.get_by_label("Find its area").fill(typed)
            tab.get_by_label("Find half").fill("1")
            press(tab, "Check")
            see(tab, "You wrote 4217")
        assert len(served.attempts("001")) == 1


def test_the_timer_allows_for_a_script_that_arrives_late(serving, tmp_path, page, clock):
    with serving(room_with(tmp_path, "--time-limit", 20)) as served:
        home, held = served.url + served.link("001"), []
        served.web.post(f"{home}/start")
        page.clock.install()
        page.route("**/timer.js", lambda route: held.append(route))
        page.goto(f"{home}/answer", wait_until="commit")
        while not held:
            page.wait_for_timeout(20)
        page.route("**/clock", lambda route: route.abort())
        page.clock.fast_forward(120_000)
        held[0].continue_()
        expect(timer := page.get_by_role("timer")).to_contain_text(":")
        minutes, seconds = map(int, timer.inner_text().split()[0].split(":"))
        assert 60 * minutes + seconds <= 18 * 60


def test_the_page_leaves_only_once_when_time_is_up(serving, tmp_path, page, clock):
    with serving(room_with(tmp_path, "--time-limit", 20)) as served:
        home = served.url + served.link("001")
        served.web.post(f"{home}/start")
        page.clock.install()
        page.goto(f"{home}/answer")
        # With a 204 the browser stays on this page, as it does while the next one is slow to come.
        asked, left = [], []
        page.route(home, lambda route: (left.append(route), route.fulfill(status=204)))
        page.route("**/clock", lambda route: asked.append(route))
        clock.wait(minutes=21)
        for count in (1, 2):
            page.clock.fast_forward(1_200_000)
            while len(asked) < count:
                page.wait_for_timeout(20)
        for each in asked[:2]:
            with page.expect_event("requestfinished", lambda request: request.url.endswith("/clock")):
                each.continue_()
        while not left:
            page.wait_for_timeout(20)
        page.clock.run_for(5000)
        page.wait_for_timeout(200)
        assert len(left) == 1
