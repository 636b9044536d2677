"""Scores that go back to a platform. The rectangle is worth 1, 1 and 2."""

import random
import shutil
import time
import zipfile
from datetime import UTC, datetime
from urllib.parse import urlsplit

from classroom import Classroom, run
from launching import NO_PROSE, TEACHER, last, launch, platform_for, set_up, student
from lms import Platform

from workings.integrations import lti_scores


def mark(served, position, **fields):
    seen = served.ta.fields(served.ta.get("/staff/a/hw/work?student=001"), "seen")[position]
    return served.ta.do("/staff/a/hw/work/mark?student=001", seen=seen, why="On reading it", **fields)


def settle(served, eventually):
    """Waits until all that is in the journal has been sent, or has failed."""
    book = served.course.gradebook
    query = """SELECT 1 FROM lti_columns WHERE revision < ?
        UNION SELECT 1 FROM outbox WHERE state = 'waiting' AND (fault = '' OR due = 0 OR tries = 0)"""
    eventually(lambda: not book.sql(query, book.head()))


def hand_in(room, number, name="", **changes):
    work = room.work(f"00{number}", **changes)
    return "grade", room.hand_in(f"{name or number}/00{number}.ipynb", work)


def undo_last(room):
    return run("undo", room.course, room.last_action(), "--why", "A slip")


def test_from_a_deep_link_to_a_score_while_the_platform_goes_down(serving, eventually, tmp_path):
    room = Classroom(tmp_path)
    with serving(room, prefix="/stats") as served:
        lms, port = Platform(served.url), urlsplit(served.url).port
        try:
            set_up(served, lms)
            [link] = lms.links
            assert (link["title"], link["lineItem"]["scoreMaximum"]) == ("hw", 4)
            home = launch(lms, served.web, **student(2))
            width, height = room.sides("002")
            assert f"rectangle is {width} by {height}" in served.web.read(f"{home.url}/answer")
        finally:
            lms.stop()
        served.web.upload(str(home.url), room.work("002", q1_half=1, **NO_PROSE)).raise_for_status()
        outbox = served.ta.until("/staff/outbox", "could not be reached")
        assert "Score for hw Simulated 002 002 waiting" in served.ta.words(outbox)
        assert "Outbox 1 failed" in served.ta.read("/staff")
        served.web.upload(str(home.url), room.work("002", **NO_PROSE)).raise_for_status()
    assert not lms.scores
    lms.start()
    try:
        with serving(room, prefix="/stats", port=port) as served:
            [score] = eventually(lambda: lms.scores)
            assert (score["userId"], score["scoreGiven"], score["scoreMaximum"]) == ("u2", 2, 4)
            assert (score["activityProgress"], score["gradingProgress"]) == ("Completed", "FullyGraded")
            assert score["submission"]["submittedAt"] < score["timestamp"]
            served.ta.until("/staff/outbox", "Scores 1 0 0")
    finally:
        lms.stop()


def test_only_final_marks_go_and_only_staff_clear_one(linked, eventually):
    served, lms = linked
    room, grades = served.room, lms.gradebook.grades

    def shown():
        settle(served, eventually)
        return [grades.get((0, f"u{number}")) for number in (1, 2, 3)]

    # A teacher has typed two grades into a column that is out of 100.
    grades[0, "u2"], grades[0, "u3"] = 77, 88
    for number in (1, 2, 3):
        launch(lms, served.web, **student(number))
    served.upload("001", **NO_PROSE)
    room.do("grade", room.hand_in("002.ipynb", "%PDF-1.4"))
    served.upload("003")
    room.do("excuse", "--student", "003", "--why", "Ill")
    assert shown() == [50, 77, 88]
    served.upload("001")
    assert shown() == [50, 77, 88]
    room.do("settings", "--hold-marks")
    mark(served, 2, part="q1_explain", score=1.5).raise_for_status()
    assert shown() == [50, 77, 88] and len(lms.gradebook.calls) == 1
    room.do("settings", "--release-marks")
    assert shown() == [87.5, 77, 88]
    assert "is cleared for 1 student" in room.do("excuse", "--student", "001", "--why", "Ill").err
    assert shown() == [None, 77, 88]
    undo_last(room)
    assert shown() == [87.5, 77, 88]
    # Two uploads, and neither the clear nor the marks that came after them.
    assert lms.gradebook.attempts[0, "u1"] == 2

    grades[0, "u1"] = 95
    room.do("excuse", "--student", "001", "--why", "Ill")
    served.ta.until("/staff/outbox", "refused .* The platform has 95 of 100")
    undo_last(room)
    served.ta.until("/staff/outbox", "refused .* The platform has 95 of 100")
    assert shown() == [95, 77, 88]
    # A clear that was taken back before it went can be asked for again.
    room.do("settings", "--hold-marks")
    room.do("excuse", "--student", "001", "--why", "Ill")
    settle(served, eventually)
    undo_last(room)
    settle(served, eventually)
    grades[0, "u1"] = 87.5
    room.do("excuse", "--student", "001", "--why", "Ill")
    assert shown() == [None, 77, 88]


def test_a_page_shows_its_preview_before_it_clears(linked, eventually):
    served, lms = linked
    # As with a key that was made without the scope for results.
    lms.gradebook.shows_results = False
    launch(lms, served.web, **student(1))
    served.upload("001", **NO_PROSE)
    settle(served, eventually)
    path = f"/staff/a/hw/queue/files/{served.attempts('001')[0].id}/aside"
    said = served.ta.words(served.ta.do(path))
    assert "Nothing has changed yet" in said and "is cleared for 1 student" in said
    assert served.attempts("001")
    served.ta.do(path, confirmed="yes").raise_for_status()
    eventually(lambda: last(lms, "u1") == ("NotReady", None))


def test_whatever_staff_do_the_platform_gets_what_they_were_told(linked, eventually):
    served, lms = linked
    room, chance, calls = served.room, random.Random(27), lms.gradebook.calls
    launch(lms, served.web, **student(1))
    who, seen = ("--student", "001", "--why", "Asked"), set()
    steps = [
        lambda: room.do(*hand_in(room, 1, f"a{len(calls)}", q1_half=chance.random(), **NO_PROSE)),
        lambda: room.do(*hand_in(room, 1, f"b{len(calls)}", q1_half=chance.random())),
        lambda: room.do("settings", "--hold-marks"),
        lambda: room.do("settings", "--release-marks"),
        lambda: room.do("excuse", *who),
        lambda: run("drop", room.course, *who),
    ]
    for _ in range(8):
        step, is_undone = chance.choice(steps[:1] + steps), chance.random() < 0.5
        action = room.last_action()
        for each in (step, lambda: undo_last(room)):
            before = len(calls)
            told = each().err
            settle(served, eventually)
            sent = ["scoreGiven" in score for score in calls[before:]]
            if "is cleared" in told:
                assert sent in ([], [False])
            else:
                assert (
                    sent == [True]
                    if "is sent a score" in told
                    else sent in ([], [True] * ("already" in told))
                )
            assert not (True in sent and served.site.services.live.assignment("hw").policy.hold_marks)
            seen.update(sent)
            if room.last_action() == action or not (is_undone or step in steps[-2:]):
                break
    assert seen == {True, False}


def test_a_clear_that_no_preview_named_is_never_sent(linked, eventually):
    served, lms = linked
    room = served.room
    launch(lms, served.web, **student(1))
    served.upload("001", **NO_PROSE)
    settle(served, eventually)
    served.instructor.do("/staff/platform/remove").raise_for_status()
    removal = room.last_action()
    assert "platform" not in room.do("excuse", "--student", "001", "--why", "Ill").err
    assert "since it was last connected" in run("undo", room.course, removal, "--why", "Back").err
    settle(served, eventually)
    assert lms.gradebook.grades == {(0, "u1"): 50}


def test_a_score_waits_while_unpublished_or_throttled_but_not_once_held(linked, eventually):
    served, lms = linked
    lms.gradebook.unpublished.add(0)
    launch(lms, served.web, **student(1))
    served.upload("001", **NO_PROSE)
    served.ta.until("/staff/outbox", "waiting .* 422: “This assignment is still unpublished”")
    served.room.do("settings", "--hold-marks")
    lms.gradebook.unpublished.clear()
    served.ta.do("/staff/outbox/retry")
    served.ta.until("/staff/outbox", "Scores 0 0 0")
    assert not lms.scores
    served.room.do("settings", "--release-marks")
    eventually(lambda: lms.gradebook.grades == {(0, "u1"): 50})
    # A throttled platform is left alone for as long as it asks.
    lms.gradebook.throttle, calls = {"Retry-After": "600"}, len(lms.gradebook.calls)
    for number in (2, 3):
        launch(lms, served.web, **student(number))
        served.upload(f"00{number}", **NO_PROSE)
    served.ta.until("/staff/outbox", "Scores 1 2 0.*sent nothing until.*Rate Limit Exceeded")
    assert len(lms.gradebook.calls) == calls + 1


def test_neither_a_locked_column_nor_a_grade_that_fails_blocks_another(linked, eventually, monkeypatch):
    served, lms = linked
    room, grades, working = served.room, lms.gradebook.grades, lti_scores.score_for
    lms.links.append(lms.links[0])
    lms.gradebook.locked.add(0)
    launch(lms, served.web, link=1, **TEACHER)
    for number in (1, 2):
        launch(lms, served.web, **student(number))
    settle(served, eventually)
    with monkeypatch.context() as patch:
        patch.setattr(lti_scores, "score_for", lambda *given: 1 / (given[1] != "001") and working(*given))
        for number in (1, 2):
            room.do(*hand_in(room, number, **NO_PROSE))
        served.ta.until(
            "/staff/outbox", "Outbox 3 failed.*log says why.*500: “Internal Server Error”. .* locked"
        )
        settle(served, eventually)
        assert grades == {(1, "u2"): 50}
    lms.gradebook.locked.clear()
    given_up = served.site.services.outbox.last("score", "002", f"{lms.url}/columns/0?type_id=1")
    served.instructor.do("/staff/outbox/give-up", item=given_up.id)
    room.do("settings", "--weight", 2)
    served.ta.do("/staff/outbox/retry")
    settle(served, eventually)
    assert grades == {(0, "u1"): 50, (1, "u1"): 50, (1, "u2"): 50}


def test_only_new_work_is_an_attempt_and_none_is_late_for_want_of_a_time(linked, eventually):
    served, lms = linked
    room, book = served.room, lms.gradebook
    book.attempt_limit, book.maximum[0] = 1, 7
    for number in (1, 2):
        launch(lms, served.web, **student(number))
    served.upload("001", **NO_PROSE)
    settle(served, eventually)
    mark(served, 0, part="q1_area", score=0).raise_for_status()
    settle(served, eventually)
    assert book.grades[0, "u1"] == 7 / 4 and len(book.calls) == 2
    assert abs(book.submitted_at[0, "u1"] - served.attempts("001")[0].submitted_at).total_seconds() < 0.001
    # The platform allows no second attempt, and still gets its mark.
    served.upload("001", q1_area=1, q1_half=9, **NO_PROSE)
    eventually(lambda: book.grades[0, "u1"] == 0)
    room.do("settings", "--due", "2020-01-01 12:00 UTC")
    room.do(*hand_in(room, 2, **NO_PROSE))
    [score] = eventually(lambda: lms.said("u2"))
    assert datetime.fromisoformat(score["submission"]["submittedAt"]) == datetime(2020, 1, 1, 12, tzinfo=UTC)
    assert book.grades[0, "u2"] == 3.5 and (0, "u2") not in book.submitted_at


def test_a_refusal_waits_for_staff_and_a_preview_sends_nothing(linked, eventually):
    served, lms = linked
    launch(lms, served.web, **student(1))
    lms.refusal = 422
    served.upload("001", **NO_PROSE)
    served.ta.until(
        "/staff/outbox", "refused Tried \\d+ times?. The platform answered 422.*Simulated refusal"
    )
    lms.refusal = 302
    served.ta.do("/staff/outbox/retry")
    served.ta.until("/staff/outbox", "waiting Tried \\d+ times?. The platform answered 302")
    lms.refusal = None
    preview = mark(served, 0, part="q1_area", score=0, preview="yes")
    assert "now 1 of 4" in preview.text
    served.ta.do("/staff/outbox/retry")
    served.ta.until("/staff/outbox", "Scores 1 0 0")
    assert [each["scoreGiven"] for each in lms.scores] == [2]


def test_a_restored_backup_sends_nothing_until_it_is_told_to(serving, eventually, tmp_path):
    room = Classroom(tmp_path)
    with serving(room) as served, platform_for(served) as lms:
        launch(lms, served.web, **student(1))
        served.upload("001", **NO_PROSE)
        for number in (2, 3):
            launch(lms, served.web, **student(number))
            served.upload(f"00{number}", **NO_PROSE)
        served.ta.until("/staff/outbox", "Scores 3 0 0")
        room.do("excuse", "--student", "003", "--why", "Ill")
        settle(served, eventually)
        run("backup", room.course, "--out", tmp_path / "backup.zip")
        room.do("export", "otter", "--out", tmp_path / "otter.zip")
        key = (room.course / ".lti" / "private-key.pem").read_text().splitlines()[5]
        with zipfile.ZipFile(tmp_path / "otter.zip") as otter:
            assert not any(key.encode() in otter.read(name) for name in otter.namelist())
        assert key not in served.instructor.get("/staff/platform").text
        assert all(
            set(each) >= {"n", "kid"} and "d" not in each
            for each in served.web.get("/lti/keys").json()["keys"]
        )
    lms.gradebook.grades.update({(0, "u2"): 60, (0, "u3"): 70})
    shutil.rmtree(room.course)
    shutil.unpack_archive(tmp_path / "backup.zip", room.course)
    lms.start()
    try:
        with serving(room, port=urlsplit(served.url).port) as served:
            served.upload("001", q1_half=1, **NO_PROSE)
            assert "Nothing is being sent" in served.instructor.read("/staff/outbox")
            served.instructor.do("/staff/outbox/retry")
            time.sleep(0.3)
            assert len(lms.scores) == 4
            served.instructor.do("/staff/outbox/resume")
            eventually(lambda: last(lms, "u1") == ("FullyGraded", 1))
            served.instructor.until("/staff/outbox", "Scores 2 0 1.*has 60 of 100")
            assert lms.gradebook.grades == {(0, "u1"): 25, (0, "u2"): 60, (0, "u3"): 70}
    finally:
        lms.stop()


def test_a_preview_says_what_the_platform_would_be_sent(linked, eventually):
    served, lms = linked
    launch(lms, served.web, **student(1))
    served.upload("001", **NO_PROSE)
    served.upload("002", **NO_PROSE)
    eventually(lambda: lms.scores)
    # Only 001 has come from the platform.
    keeps = "The platform keeps any score that it has for 1 student, until the marks are final and released."
    for options, said in [
        (("--hold-marks",), [keeps]),
        (("--draft",), [keeps]),
        (("--due", "2020-01-01", "--late-penalty", 1), ["The platform is sent a score for 1 student."]),
        (("--weight", 2), []),
    ]:
        told = served.room.do("settings", *options, "--dry-run").err.splitlines()
        assert [each.removeprefix("hw: ") for each in told if "platform" in each] == said
