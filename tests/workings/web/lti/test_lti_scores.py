"""Scores that go back to a platform. The rectangle is worth 1, 1 and 2."""

import shutil
import time
import zipfile
from urllib.parse import urlsplit

from classroom import Classroom, run
from launching import NO_PROSE, last, launch, platform_for, set_up, student
from lms import Platform


def mark(served, position, **fields):
    seen = served.ta.fields(served.ta.get("/staff/a/hw/work?student=001"), "seen")[position]
    return served.ta.do("/staff/a/hw/work/mark?student=001", seen=seen, why="On reading it", **fields)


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
        assert "Simulated 002 002 · Score for hw waiting" in served.ta.words(outbox)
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


def test_only_a_final_mark_has_a_number(linked, eventually):
    served, lms = linked
    room = served.room

    def becomes(*wanted, user="u1"):
        eventually(lambda: last(lms, user) == wanted)

    for number in (1, 2, 3):
        launch(lms, served.web, **student(number))
    served.upload("001").raise_for_status()
    becomes("PendingManual", None)
    room.do("settings", "--hold-marks")
    becomes("Pending", None)
    mark(served, 2, part="q1_explain", score=1.5).raise_for_status()
    room.hand_in("002.ipynb", "%PDF-1.4")
    room.grade()
    becomes("Failed", None, user="u2")
    assert not any("scoreGiven" in each for each in lms.scores)
    room.do("settings", "--release-marks")
    becomes("FullyGraded", 3.5)
    room.do("excuse", "--student", "001", "--why", "Ill")
    becomes("NotReady", None)
    run("undo", room.course, served.course.gradebook.staff_actions()[0].id, "--why", "Wrong student")
    becomes("FullyGraded", 3.5)
    # Work that is undone leaves no grade behind.
    room.do("grade", room.hand_in("late/003.ipynb", room.work("003", **NO_PROSE)))
    becomes("FullyGraded", 2, user="u3")
    run("undo", room.course, served.course.gradebook.staff_actions()[0].id, "--why", "Wrong file")
    becomes("NotReady", None, user="u3")
    assert len(lms.said("u3")) == 2


def test_a_refusal_waits_for_staff_and_a_preview_sends_nothing(linked, eventually):
    served, lms = linked
    launch(lms, served.web, **student(1))
    lms.refusal = 422
    served.upload("001", **NO_PROSE)
    served.ta.until("/staff/outbox", "refused \\d+ attempts? · The platform answered 422.*Simulated refusal")
    lms.refusal = 302
    served.ta.do("/staff/outbox/retry")
    served.ta.until("/staff/outbox", "waiting \\d+ attempts? · The platform answered 302")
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
        served.ta.until("/staff/outbox", "Scores 1 0 0")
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
    shutil.rmtree(room.course)
    shutil.unpack_archive(tmp_path / "backup.zip", room.course)
    lms.start()
    try:
        with serving(room, port=urlsplit(served.url).port) as served:
            served.upload("001", q1_half=1, **NO_PROSE)
            assert "Nothing is being sent" in served.instructor.read("/staff/outbox")
            served.instructor.do("/staff/outbox/retry")
            time.sleep(0.3)
            assert len(lms.scores) == 1
            served.instructor.do("/staff/outbox/resume")
            eventually(lambda: last(lms, "u1") == ("FullyGraded", 1))
    finally:
        lms.stop()


def test_a_preview_says_what_the_platform_would_be_sent(linked, eventually):
    served, lms = linked
    launch(lms, served.web, **student(1))
    served.upload("001", **NO_PROSE)
    served.upload("002", **NO_PROSE)
    eventually(lambda: lms.scores)
    # Only 001 has come from the platform.
    for options, said in [
        (("--hold-marks",), ["The platform's score is cleared for 1 student."]),
        (("--draft",), ["The platform's score is cleared for 1 student."]),
        (("--due", "2020-01-01", "--late-penalty", 1), ["The platform is sent a score for 1 student."]),
        (("--weight", 2), []),
    ]:
        told = served.room.do("settings", *options, "--dry-run").err.splitlines()
        assert [each.removeprefix("hw: ") for each in told if "platform" in each] == said
