"""Opening times, drafts and timed quizzes."""

import pytest
from classroom import PLAIN, Classroom, run, sides_in
from page_forms import agree, form, press

from workings.jobs import quiz_timer

WHY = ("--why", "A reason.")
PAGES = ("", "/answer", "/submit", "/notebook", "/solutions", "/attempts/1", "/problems/1")


@pytest.fixture
def room(tmp_path, clock):
    return Classroom(tmp_path, problem=PLAIN, options=("--set", "shapes", "--time-limit", 30))


@pytest.fixture
def served(serving, room):
    with serving(room) as served:
        yield served


def can_read(served, student):
    """Whether any page that their links open has the problem."""
    course = served.room.course_links()[student]
    paths = [link + each for link in (served.link(student), f"{course}~hw") for each in PAGES]
    paths += [course, f"{course}/practice", f"{course}/practice/shapes-01?seed=1"]
    return any("rectangle" in served.web.get(each).text for each in paths)


def start_and_type(served, student, **typed):
    page = press(served.web, served.link(student), "Start the clock")
    [(width, height)] = sides_in(page.text)
    press(served.web, page, "Save", **({"q1_area": width * height} | typed))
    return page


def seconds(served, student):
    return round(served.web.get(f"{served.link(student)}/clock").json()["seconds"])


def test_nothing_can_be_read_or_sent_before_it_opens(served, room, clock):
    run("rules", room.course, "--own-practice", "all")
    run("enrol", room.course, "--student", "002", "--section", "Early")
    room.do("settings", "--time-limit", 0, "--opens", clock.after(hours=2))
    room.do("extend", "--section", "Early", "--opens", clock.after(hours=1), *WHY)
    assert served.upload("001").status_code == 403 and "It opens" in served.web.read(served.link("001"))
    for expected in ([False, False], [False, True], [True, True]):
        assert [can_read(served, each) for each in ("001", "002")] == expected
        clock.wait(hours=1)


def test_released_solutions_wait_for_the_opening(served, room, clock):
    room.do("settings", "--opens", clock.after(hours=2), "--feedback", "solutions")
    assert not can_read(served, "001")


def test_a_new_assignment_is_a_draft_for_everyone_until_it_is_published(served, room):
    boss, home = served.instructor, room.course_links()["001"]
    roster = ("more.csv", b"id,name,email\n004,Simulated 004,simulated004@example.edu")
    made = press(
        boss, "/staff/new", "Make the handouts", name="exam", title="The exam", set="shapes", roster=roster
    )
    assert "4 handouts" in boss.words(agree(boss, made))
    assert "exam" not in served.web.read(home) and served.web.get(f"{home}~exam").status_code == 404
    assert "not been published" in served.web.read(served.link("001", "exam"))
    assert room.totals()["001"]["remarks"]["exam"] == "draft"
    seen = served.ta.get("/staff/a/exam/as-student?student=002").text
    assert "4 students can now open it" in boss.words(press(boss, "/staff/a/exam/manage", "Publish"))
    assert sides_in(seen) == sides_in(served.web.get(f"{served.link('002', 'exam')}/answer").text) != []
    assert "The exam" in served.web.read(home)


def test_the_problems_are_hidden_until_the_student_starts(served, room):
    run("rules", room.course, "--own-practice", "assigned")
    served.ta.get("/staff/a/hw/as-student?student=001").raise_for_status()
    assert not can_read(served, "001") and "You have 30 minutes" in served.web.read(served.link("001"))
    [sheet] = served.course.gradebook.sheet_codes("hw", "001")
    assert (
        served.web.post(f"{served.link('001')}/answer", data={"sheet": sheet, "q1_area": 1}).status_code
        == 400
    )
    start_and_type(served, "001")
    assert can_read(served, "001") and not can_read(served, "002")


def test_the_clock_survives_a_second_start_and_a_restart(serving, room, clock):
    with serving(room) as served:
        start = form(served.web, served.link("001"), "Start the clock")
        start_and_type(served, "001")
        clock.wait(minutes=10)
        start.send()
        assert seconds(served, "001") == 20 * 60
    clock.wait(minutes=15)
    with serving(room) as served:
        assert seconds(served, "001") == 5 * 60
    clock.wait(hours=5)
    # No server is running, and the command finds the work all the same.
    assert room.totals()["001"]["percent"] == 50
    assert "submitted when the time ran out" in room.do("explain", "--student", "001").out


def test_what_is_saved_is_submitted_with_nobody_looking(serving, room, clock, eventually, monkeypatch):
    monkeypatch.setattr(quiz_timer, "REST_SECONDS", 0.02)
    room.do("settings", "--due", clock.after(minutes=40), "--late-penalty", 50)
    with serving(room) as served:
        page = start_and_type(served, "001")
        clock.wait(hours=2)
        [attempt] = eventually(lambda: served.attempts("001"))
        assert round((attempt.submitted_at - clock.start).total_seconds()) == 30 * 60
        assert "Your time is up" in served.web.words(press(served.web, page, "Save", q1_half=1))
        assert served.upload("001").status_code == 400
        assert (room.totals()["001"]["percent"], len(served.attempts("001"))) == (50, 1)


def test_a_time_factor_and_more_minutes(served, room, clock):
    boss, clocks = served.instructor, "/staff/a/hw/clocks"
    press(boss, "/staff/students/one?student=001", "Save the details", time_factor=1.5)
    run("enrol", room.course, "--roster", room.roster)
    room.do("extend", "--student", "003", "--minutes", 5, *WHY)
    for each in ("001", "002", "003"):
        start_and_type(served, each)
    assert [seconds(served, each) / 60 for each in ("001", "002", "003")] == [45, 30, 35]
    clock.wait(minutes=40)
    assert "1 in progress 2 finished 0 not started" in served.ta.read(clocks)
    assert room.do("clocks").out.splitlines()[1].split()[-1] == "5"
    more = form(boss, clocks, "Give the ticked students")
    for _ in range(2):
        more.send(student=["001", "002"], minutes=10, why="A fire alarm.")
    assert [seconds(served, each) / 60 for each in ("001", "002", "003")] == [15, 10, 0]
    assert "2 of 2 attempts left" in served.web.read(served.link("002"))


def test_the_deadline_cuts_the_time_short_and_says_so_first(served, room, clock):
    room.do("settings", "--due", clock.after(minutes=9))
    assert "you have only 10 minutes" in served.web.read(served.link("001"))
    start_and_type(served, "001")
    room.do("extend", "--student", "001", "--minutes", 15, *WHY)
    clock.wait(minutes=20)
    assert seconds(served, "001") == 5 * 60 - 1 and "Start the clock" not in served.web.read(
        served.link("002")
    )
    clock.wait(minutes=10)
    assert [each["percent"] for each in room.totals().values()] == [50, 0, 0]


def test_released_solutions_wait_for_a_running_clock(served, room, clock):
    start_and_type(served, "001")
    room.do("settings", "--feedback", "solutions")
    solutions = f"{served.link('001')}/solutions"
    assert served.web.get(solutions).status_code == 400
    clock.wait(minutes=31)
    assert served.web.get(solutions).status_code == 200 and room.totals()["001"]["percent"] == 50


def test_the_times_go_through_an_assignment_file(room, clock):
    room.do("settings", "--opens", "2099-01-01 09:00")
    room.do("assignment save", "--out", path := room.folder / "hw.yaml")
    run("generate", room.course, "--from", path, "-a", "again")
    shown = " ".join(run("settings", room.course, "-a", "again").out.split())
    assert "opens 2099-01-01 09:00 EST time-limit 30 minutes" in shown


def test_new_numbers_bring_a_new_clock_and_leave_the_old_draft_behind(served, room, clock):
    start_and_type(served, "001")
    room.do("reissue", "--student", "001", *WHY)
    assert not can_read(served, "001")
    clock.wait(minutes=40)
    assert room.totals()["001"]["percent"] is None
    start_and_type(served, "001")
    assert seconds(served, "001") == 30 * 60


@pytest.mark.parametrize("problems", ["1-2", "2"])
def test_a_problem_that_comes_onto_the_sheet_during_the_quiz_costs_nothing(served, room, clock, problems):
    start_and_type(served, "001")
    room.add_problem(2)
    room.do("assignment change", "-p", problems)
    clock.wait(minutes=31)
    assert room.totals()["001"]["percent"] == 50
    assert "keeps its percentage" in served.web.read(f"{served.link('001')}/attempts/1")
