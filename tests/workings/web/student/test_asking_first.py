"""A grade is what the policy says, and a student is asked before they pay more or lose answers."""

import re

import pytest
from classroom import PLAIN, Classroom, run
from page_forms import form, press


@pytest.fixture
def served(serving, tmp_path, clock):
    room = Classroom(tmp_path, problem=PLAIN)
    room.do("settings", "--due", clock.after(minutes=30), "--late-penalty", 50, "--attempt-limit", 5)
    with serving(room) as served:
        yield served


def percent(served, student="001"):
    return served.room.totals()[student]["percent"]


def upload(served, page=None, **changes):
    notebook = ("hw.ipynb", served.room.work("001", **changes).encode())
    return press(served.web, page or served.link("001"), "Submit the notebook", notebook=notebook)


def test_a_refused_file_leaves_the_work_missing(served, clock):
    room, link = served.room, served.link("001")
    served.web.upload(link, "x")
    served.web.upload(link, room.handout("001").read_text())
    room.grade(path=room.hand_in("002.pdf", b"%PDF-"))
    clock.wait(hours=1)
    totals = room.totals()
    assert [(each["percent"], each["unsettled"]) for each in totals.values()] == [
        (0, []),
        (None, ["hw"]),
        (0, []),
    ]
    assert "could not be read: 1" in run("totals", room.course).err
    assert served.ta.get("/staff/gradebook").text.count(">unsettled<") == 1
    room.do("marks give", "--student", "002", "--score", 1, "--why", "Read by eye.")
    assert (percent(served, "002"), room.totals()["002"]["unsettled"]) == (50, [])


def test_a_review_page_left_open_past_the_deadline_asks_again(served, clock):
    web, link = served.web, served.link("001")
    upload(served, q1_half=1)
    width, height = served.room.sides("001")
    review = press(web, f"{link}/answer", "Review and submit", q1_half=width * height / 2)
    assert "no late penalty" in web.words(review)
    clock.wait(hours=1)
    asked = press(web, review, "Submit")
    assert "loses 50%" in web.words(asked) and len(served.attempts("001")) == 1
    submit = form(web, asked, "Submit")
    assert submit.send().url == submit.send().url
    assert (len(served.attempts("001")), percent(served)) == (2, 50)


def test_so_do_an_upload_and_going_back(served, clock):
    web, first = served.web, upload(served, q1_half=1)
    upload(served)
    home, back = web.get(served.link("001")), web.get(first.url.path)
    clock.wait(hours=1)
    for asked in (press(web, back, "Hand this in again"), upload(served, home, q1_half=2)):
        assert "loses 50%" in web.words(asked) and percent(served) == 100
    press(web, asked, "Submit it anyway")
    assert percent(served) == 25


def test_a_notebook_that_lacks_answers_is_held_until_the_student_agrees(served, clock):
    web = served.web
    upload(served)
    clock.wait(minutes=30)
    asked = upload(served, q1_half="...")
    assert (
        "It lacks 1 answer that Submission 1 has, in problem 1." in web.words(asked)
        and percent(served) == 100
    )
    # The deadline passes while they read the question, and the file had come in time.
    clock.wait(minutes=2)
    agree = form(web, asked, "Submit it anyway")
    assert agree.send().url.path == agree.send().url.path
    assert (len(served.attempts("001")), percent(served)) == (2, 50)


def test_a_notebook_does_not_quietly_replace_what_was_typed_in_the_page(served):
    press(served.web, f"{served.link('001')}/answer", "Save", q1_half="7")
    assert "1 answer that you typed in the page" in served.web.words(upload(served))


def test_a_request_stays_with_its_answer_and_can_always_be_closed(served):
    web, ta, link, work = served.web, served.ta, served.link("001"), "/staff/a/hw/work?student=001"
    first = upload(served, q1_half=1)
    press(web, first, "Send the request", part="q1_half", reason="A simulated plea.")
    second = upload(served, q1_half=2)
    assert "simulated plea" in web.get(first.url.path).text and "simulated plea" not in second.text
    assert "no longer counts" in web.read(link)
    press(web, second, "Send the request", part="q1_half", reason="Another plea.")
    for each in served.attempts("001"):
        served.room.do("files aside", each.id)
    press(ta, work, "Reply and close", reply="It was withdrawn.")
    served.room.do("marks reply", "--student", "001", "--part", "q1_half", "--text", "This too.")
    assert "Waiting (0)" in ta.read("/staff/a/hw/queue")
    assert "It was withdrawn." in web.read(link) and "This too." in web.read(link)


def test_revoking_a_course_link_closes_the_links_to_assignments_too(served):
    emailed, others = served.link("001"), served.link("002")
    run("links", served.room.course, "--revoke", "--student", "001")
    assert [served.web.get(each).status_code for each in (emailed, others, served.link("001"))] == [
        404,
        200,
        200,
    ]


def test_explore_keeps_the_personal_link(served):
    link = served.link("001")
    assert f'href="{link}/explore"' in served.web.get(f"{link}/practice").text
    page = served.web.get(f"{link}/explore").text
    assert f'action="{link}/explore"' in page and f'href="{link}"' in page


def test_a_long_course_shows_the_most_pressing_assignments_first(served, clock):
    for days in (9, 2, 7, 4):
        run(
            "generate",
            served.room.course,
            "-a",
            f"in{days}",
            "--set",
            "shapes",
            "--due",
            clock.after(days=days),
        )
    upload(served)
    home = served.room.course_links()["001"]
    cards = [
        re.findall(r"<h3><a [^>]+>(\w+)", served.web.get(home + each).text) for each in ("", "?show=all")
    ]
    assert cards == [["in2", "in4", "in7"], ["hw", "in2", "in4", "in7", "in9"]]
    assert "Total so far 100%" in served.web.read(home)
