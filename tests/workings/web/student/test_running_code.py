"""Who may have code run, whom it can keep waiting, and the limits that it runs under."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest import mock

import pytest
from classroom import PLAIN, Classroom, run
from isolation import require_isolation
from trips import DataClassroom
from waiting import until

from workings import api
from workings.autograder.sandbox.runner import Sandbox
from workings.practice.menu import Menu

PAGE = "/practice/programming-01?seed=1"
RIGHT = "def standard_error(s, n): return s / n ** 0.5"
NOT_FOR_VISITORS = "does not do for visitors"


@pytest.fixture(scope="module")
def served(serving, tmp_path_factory):
    require_isolation()
    with serving(Classroom(tmp_path_factory.mktemp("room"), size=3, problem=PLAIN)) as server:
        page = server.web.get(server.link("001") + PAGE).text
        server.box = page.partition("<textarea")[2].partition('name="')[2].partition('"')[0]
        yield server


@pytest.fixture
def jobs(monkeypatch):
    """Every job that is run. One that holds the word HANG waits until the test ends."""
    seen, go, carry_out = [], threading.Event(), Sandbox.carry_out

    def record(sandbox, job):
        seen.append(job)
        if any("HANG" in each.source for each in job.tasks):
            go.wait()
        return carry_out(sandbox, job)

    monkeypatch.setattr(Sandbox, "carry_out", record)
    yield seen, go
    go.set()


@contextmanager
def visitors_allowed(served):
    served.instructor.do("/staff/rules", visitors_run_code="yes").raise_for_status()
    yield
    run("rules", served.room.course, "--no-visitors-run-code")


def check(served, source, link=""):
    return served.caller().post(link + PAGE, data={served.box: source})


def test_a_visitor_runs_code_only_if_the_course_allows_it(served, jobs):
    refused = check(served, RIGHT)
    assert NOT_FOR_VISITORS in refused.text and f'name="{served.box}"' not in refused.text
    assert 'class="answer' in refused.text and jobs[0] == []
    with visitors_allowed(served):
        allowed = check(served, RIGHT)
    assert NOT_FOR_VISITORS not in allowed.text and "Correct" in allowed.text and len(jobs[0]) == 1


@pytest.mark.parametrize(
    ("options", "is_run"), [((), True), (("--public-url", "https://hw.example.edu"), False)]
)
def test_with_no_course_code_is_run_only_for_this_computer(monkeypatch, options, is_run):
    sites = []
    monkeypatch.setattr("workings.web.server.create_app", sites.append)
    monkeypatch.setattr("workings.web.server.uvicorn", mock.MagicMock())
    monkeypatch.setattr("workings.web.server.signal", mock.MagicMock())
    monkeypatch.setattr("workings.web.server.gc", mock.MagicMock())
    run("serve", "--port", "0", *options)
    run("serve", "--port", "0", *options, f"--{'no-' if is_run else ''}visitors-run-code")
    assert [each.visitors_run_code for each in sites] == [is_run, not is_run]


def test_neither_visitors_nor_one_student_can_stall_another(served, jobs):
    seen, go = jobs
    with visitors_allowed(served), ThreadPoolExecutor(20) as pool:
        try:
            visitors = [pool.submit(check, served, "HANG = 1") for _ in range(10)]
            student = [pool.submit(check, served, "HANG = 1", served.link("002")) for _ in range(7)]
            until(lambda: sum(each.done() for each in [*visitors, *student]) == 4 and len(seen) == 2)
            assert "Correct" in check(served, RIGHT, served.link("001")).text
            assert served.web.get("/practice/temperature-05?seed=1").status_code == 200
            width, height = served.room.sides("001")
            receipt = served.upload("001", q1_area=f"int({width * height})")
            served.web.until(receipt.url.path, "2 of 2 points")
        finally:
            go.set()
    assert sorted(each.result().status_code for each in visitors) == [200] * 8 + [429] * 2
    assert sorted(each.result().status_code for each in student) == [200] * 5 + [429] * 2


def test_visitors_share_one_run_of_an_authors_python(serving, tmp_path, jobs, monkeypatch):
    require_isolation()
    with serving(DataClassroom(tmp_path, size=1)) as served:
        served.room.do("settings", "--feedback", "solutions")
        problem = served.course.catalog.problem("shapes-01")
        monkeypatch.setattr(Menu, "of", lambda *_: Menu({problem.id: problem}))

        def visit(number):
            data = {"q1_share": f"0.{number}23", "q1_clean": f"trips.head({number})", "solution": "asked"}
            return served.web.post(f"/practice/shapes-01?seed={number}", data=data).raise_for_status().text

        first, runs = visit(1), len(jobs[0])
        assert first.count(NOT_FOR_VISITORS) == 5 and 'name="q1_share"' in first
        assert all("Bicycle trips" in visit(number) for number in range(2, 6))
        assert len(served.web.get("/practice/shapes-01?seed=0&file=trips.csv").text.splitlines()) == 201
        assert len(jobs[0]) == runs and not any("trips.head(1)" in str(each) for each in jobs[0])


def test_an_assignments_limits_hold_and_failed_work_can_be_run_again(served, jobs):
    room, (width, height) = served.room, served.room.sides("003")
    large = f"len(bytes(300 * 2**20)) * 0 + {width * height}"
    room.do("settings", "--memory-mb", "128", "--seconds-per-statement", "20")
    served.web.until(served.upload("003", q1_area=large).url.path, "more than 128 MB")
    path = room.hand_in("003.ipynb", room.work("003", q1_area=large))
    api.grade_file(path, course=room.course, assignment="hw")
    room.do("grade", path, "--dry-run")
    limits = [(each.limits.seconds_per_cell, each.limits.seconds_per_notebook) for each in jobs[0]]
    assert limits == [(20, 120)] * 3

    said = room.do("settings", "--memory-mb", "1024").err
    assert "In 1 submission" in said and "workings assignment rerun" in said
    served.instructor.finish(served.instructor.do("/staff/a/hw/rerun"))
    assert api.open_course(room.course).grades("hw")[2]["score"] == 2
    assert "No submission has code that failed" in room.do("assignment rerun").err
    assert "Memory mb changed from 128 to 1024" in run("history", room.course).out


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"memory_mb": "40000"}, "32768"),
        ({"seconds_per_statement": "0"}, "greater than or equal to 1"),
        ({"seconds_per_statement": "60", "seconds_per_notebook": "30"}, "fewer than one statement"),
    ],
)
def test_a_limit_out_of_range_is_refused(served, fields, said):
    assert said in served.web.words(served.instructor.do("/staff/a/hw/settings", **fields))
