from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from workings.common.times import read_time
from workings.errors import WorkingsError

NEW_YORK = ZoneInfo("America/New_York")


@pytest.fixture
def room(room):
    room.do("settings", "--due", "2027-01-10 23:59", "--late-penalty", 25)
    return room


def hand_in(room, when, **changes):
    return room.grade("--submitted-at", when, path=room.hand_in("hw.ipynb", room.work("001", **changes)))[
        "001"
    ]


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-10",
        "2027-01-10 23:59",
        "2027-01-10T23:59:00-05:00",
        "2027-01-11T04:59Z",
        "2027-01-11 05:59 europe/paris",
        "10 January 2027, 11:59pm",
        "Jan 10, 2027 at 11:59 PM",
        "2027-01-10 23:59 pm",
    ],
)
def test_spellings_of_one_moment(text):
    assert read_time(text, NEW_YORK) == datetime(2027, 1, 11, 4, 59, tzinfo=UTC)


@pytest.mark.parametrize(
    "text",
    [
        "01/02/2027",
        "soon",
        "2027-01-10 9pm EST",
        "2027-03-14 02:30",
        "2027-11-07 01:30",
        "2027-01-10 23:59 am",
        "2027-01-10 35 pm",
    ],
)
def test_doubtful_times_are_refused(text):
    with pytest.raises(WorkingsError):
        read_time(text, NEW_YORK)


@pytest.mark.parametrize(
    ("when", "score"),
    [
        ("2027-01-11T04:59:59Z", 2),
        ("2027-01-11T05:00Z", 1.5),
        ("2027-01-11 23:59", 1.5),
        ("2027-01-12 00:00", 1),
        ("2027-02-01", 0),
    ],
)
def test_each_day_begun_costs_its_share(room, when, score):
    assert hand_in(room, when)["score"] == score


def test_grace_and_extensions_lift_a_penalty(room):
    assert hand_in(room, "2027-01-11 00:10")["score"] == 1.5
    room.do("extend", "--student", "001", "--until", "2027-01-12", "--why", "Ill.")
    assert room.grades()["001"]["score"] == 2
    room.do("extend", "--student", "001", "--undo", "--why", "Wrong student.")
    assert room.grades()["001"]["score"] == 1.5
    room.do("settings", "--grace-minutes", 15)
    assert room.grades()["001"]["score"] == 2


def test_a_file_with_no_time_is_never_late(room):
    room.do("settings", "--due", "2020-01-01")
    room.hand_in("hw.ipynb", room.work("001"))
    assert room.grade()["001"]["score"] == 2
    assert room.grade("--file-times")["001"]["score"] == 0


def test_canvas_late_mark_counts_as_one_day_and_is_flagged(room):
    room.roster.write_text('Student,ID,SIS User ID,Section\n"001, Simulated",77,001,A')
    room.do("generate", "--roster", room.roster)
    room.hand_in("001simulated_LATE_77_123_hw.ipynb", room.work("001"))
    grade = room.grade()["001"]
    assert grade["score"] == 1.5
    assert "gives no time" in grade["flags"][0]


def test_which_attempt_counts(room):
    hand_in(room, "2027-01-08", q1_area="...", q1_half="...")
    hand_in(room, "2027-01-09")
    hand_in(room, "2027-01-10", q1_half="...")
    hand_in(room, "2027-01-11", q1_explain='"""Columns."""')
    for rule, score in {"latest": 1.5, "first": 0, "best": 2, "on-time": 1}.items():
        room.do("settings", "--counts", rule)
        assert room.grades()["001"]["score"] == score, rule
    room.do("attempts", "--student", "001", "--count", 2, "--why", "Asked in time.")
    assert room.grades()["001"]["score"] == 2


def test_an_excused_student_is_not_counted_as_missing(room):
    room.grade()
    assert "2 missing" in room.do("excuse", "--student", "simulated003@example.edu", "--why", "Away.").err
    assert (room.grades()["003"]["excused"], room.grades()["003"]["score"]) == (True, None)


def test_a_zero_for_lateness_is_exported_while_prose_is_pending(room):
    assert hand_in(room, "2027-02-01")["score"] == 0
    sheet, out = room.folder / "canvas.csv", room.folder / "out.csv"
    sheet.write_text("Student,ID,SIS User ID,Section,hw (7)\nPoints Possible,,,,4\nSimulated 001,51,001,A,\n")
    room.do("export", "canvas", "--sheet", sheet, "--out", out)
    assert out.read_text().splitlines()[-1] == "Simulated 001,51,001,A,0.00"
    refused = room.do("export", "canvas", "--sheet", sheet, "--out", room.folder / "out.xlsx", fails=True)
    assert "out.xlsx: Canvas imports CSV only" in refused.err


def test_a_time_that_replaces_others_and_an_early_extension_are_spelt_out(room):
    path = room.hand_in("hw.ipynb", room.work("001"))
    assert "handed in at 2027-01-09 23:59" in room.do("grade", path, "--submitted-at", "2027-01-09").err
    told = room.do("extend", "--student", "001", "--until", "2027-01-02", "--why", "Typo").err
    assert "The class has until 2027-01-10 23:59" in told
