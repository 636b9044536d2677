"""Finding the submissions in each platform's download."""

from datetime import UTC, datetime

import pytest

from workings.errors import WorkingsError
from workings.platforms.downloads.finding import find_submissions
from workings.platforms.downloads.submission import Submission, Submitter

ATTEMPT = "attempt_2026-03-02-09-30-00"
GRADESCOPE = b"""\
---
submission_11:
  :submitters:
  - :name: Simulated One
    :sid: 00429
    :email: s1@example.edu
  - :name: Simulated Two
    :sid:
    :email: s2@example.edu
  :created_at: 2026-03-02 09:30:00.250000000 -08:00
submission_12:
  :submitters:
  - :name: Simulated Three
  :created_at: 2026-03-02 09:30:00.000000000 Z
"""


def claims(path):
    return {each.name: " and ".join(map(str, each.submitters)) for each in find_submissions(path)}


def test_canvas(download):
    files = {"twosimulated_102_5002_text.pdf": b"2", "onesimulated_LATE_101_5001_hw_7_8_x-1.ipynb": b"1"}
    late, timely = find_submissions(download(files))
    assert late.submitters == (Submitter("Canvas", "101", "onesimulated"),)
    assert (late.content, late.is_late, late.order, late.submitted_at) == (b"1", True, (5001, 1), None)
    assert (timely.content, timely.is_late, timely.order) == (b"2", False, (5002,))


def test_anonymous_canvas_names_nobody_but_says_late(download):
    (found,) = find_submissions(download({"LATE_anon_12345_5001_hw.ipynb": b""}))
    assert (found.submitters, found.is_late) == ((), True)


def test_moodle(download):
    files = {
        "Simulated Müller_71_assignsubmission_file_/hw.ipynb": b"",
        "Simulated Müller_71_assignsubmission_file_/plot.png": b"",
        "Simulated Müller_71_assignsubmission_onlinetext_/onlinetext.html": b"",
        "Simulated Two_72_assignsubmission_file/scan.pdf": b"",
        "Simulated_3_73_assignsubmission_file_hw.ipynb": b"",
    }
    assert claims(download(files)) == {
        "Simulated Müller_71_assignsubmission_file_/hw.ipynb": "Moodle participant 71 (Simulated Müller)",
        "Simulated Two_72_assignsubmission_file/scan.pdf": "Moodle participant 72 (Simulated Two)",
        "Simulated_3_73_assignsubmission_file_hw.ipynb": "Moodle participant 73 (Simulated_3)",
    }


def test_gradescope(download):
    files = {
        "export/submission_metadata.yml": GRADESCOPE,
        "export/submission_11/hw.ipynb": b"",
        "export/submission_12/metadata.yml": b"",
        "export/submission_12/scan.pdf": b"",
    }
    group, single = find_submissions(download(files))
    assert group.submitters == (
        Submitter("Gradescope", name="Simulated One", email="s1@example.edu", sis="00429"),
        Submitter("Gradescope", name="Simulated Two", email="s2@example.edu"),
    )
    assert group.submitted_at == datetime(2026, 3, 2, 17, 30, 0, 250_000, UTC)
    assert single.submitted_at == datetime(2026, 3, 2, 9, 30, tzinfo=UTC)


def test_damaged_gradescope_metadata_stops_the_run_before_anything_is_graded(download):
    path = download({"a.ipynb": b"", "submission_metadata.yml": b"a: [", "submission_11/hw.ipynb": b""})
    with pytest.raises(WorkingsError, match=r"submission_metadata\.yml, line \d: is damaged"):
        next(find_submissions(path))


@pytest.mark.parametrize("who", ["Homework 5_00429", "hw_5_00429", "hw_5_2_00429"])
def test_blackboard(download, who):
    (found,) = find_submissions(download({f"{who}_{ATTEMPT}.txt": b"", f"{who}_{ATTEMPT}_hw.ipynb": b""}))
    assert (found.submitters[0].platform, found.submitters[0].logins[0]) == ("Blackboard", "00429")
    assert found.submitted_at == datetime(2026, 3, 2, 9, 30)


def test_clutter_is_skipped_and_other_files_are_not(download):
    clutter = ["__MACOSX/a.ipynb", "._a.ipynb", ".ipynb_checkpoints/a.ipynb", ".OTTER_LOG", "x/.DS_Store"]
    kept = ["a.ipynb", "empty.ipynb", "scan.pdf"]
    path = download({f"class/{name}": b"" for name in [*clutter, *reversed(kept)]})
    assert list(claims(path).items()) == [(f"class/{name}", "") for name in kept]


@pytest.mark.parametrize(
    ("inside", "taken"),
    [
        (["hw.ipynb", "helpers.py", "data/x.csv", "hw.pdf", "old/hw.ipynb"], ["hw.ipynb", "old/hw.ipynb"]),
        (["hw.py", "plot.png"], ["hw.py"]),
        ([".OTTER_LOG", "hw.pdf", "plot.png"], ["hw.pdf", "plot.png"]),
    ],
)
def test_side_files_are_left_out_only_beside_a_notebook(download, inside, taken):
    path = download({"00429.zip": dict.fromkeys(inside, b"")})
    assert list(claims(path)) == [f"00429.zip/{name}" for name in taken]


def test_an_otter_export_is_one_upload_and_names_nobody(tmp_path, zipped):
    path = tmp_path / "hw5_2026_03_02T09_30_00_123456.zip"
    path.write_bytes(zipped(dict.fromkeys(["hw5.ipynb", "hw5.pdf", ".OTTER_LOG", "__zip_filename__"], b"")))
    (found,) = find_submissions(path)
    assert (found.name, found.submitters) == (f"{path.name}/hw5.ipynb", ())
    assert (found.saved_at, found.submitted_at) == (datetime(2026, 3, 2, 9), None)


@pytest.mark.parametrize(
    "chosen",
    [
        "twosimulated_102_5002_hw.ipynb",
        "Simulated Two_72_assignsubmission_file_hw.ipynb",
        f"hw_s2_{ATTEMPT}_hw.ipynb",
        f"{ATTEMPT}_hw.ipynb",
    ],
)
@pytest.mark.parametrize(
    ("prefix", "claim"),
    [
        ("{}_LATE_10{}_500_", "Canvas user 101 (one)"),
        ("{}_7{}_assignsubmission_file_", "Moodle participant 71 (one)"),
        ("{}_7{}_assignsubmission_file/", "Moodle participant 71 (one)"),
        ("hw_{}{}_attempt_2026-03-09-09-30-00_", "Blackboard user one1"),
    ],
)
def test_a_name_that_a_student_chose_never_says_who_they_are(download, prefix, claim, chosen):
    own = prefix.format("one", 1)
    inside = {chosen: b"", "submission_metadata.yml": GRADESCOPE, "submission_11/hw.ipynb": b""}
    found = claims(
        download({own + chosen: b"", f"{own}x.zip": inside, prefix.format("six", 6) + "a.py": b""})
    )
    assert [who for name, who in found.items() if name.startswith(own)] == [claim] * 3


def test_a_zip_is_a_class_download_only_among_others_like_it(download):
    files = {"a.zip": {"one_101_501_hw.ipynb": b"", "two_102_502_hw.pdf": b""}}
    assert claims(download(files)) == {
        "a.zip/one_101_501_hw.ipynb": "Canvas user 101 (one)",
        "a.zip/two_102_502_hw.pdf": "Canvas user 102 (two)",
    }
    assert set(claims(download({**files, "b.ipynb": b""})).values()) == {""}


def test_a_class_is_not_one_student_for_having_numbers_in_its_name(tmp_path, zipped):
    path = tmp_path / "stats_101_2026_hw5.zip"
    path.write_bytes(zipped({f"stats_101_2026_hw5/sim_{number}_50_hw.ipynb": b"" for number in (1, 2, 3)}))
    assert list(claims(path).values()) == [f"Canvas user {number} (sim)" for number in (1, 2, 3)]


def test_one_students_file_zip_or_folder_keeps_its_label(tmp_path, zipped):
    folder = tmp_path / "Simulated One_71_assignsubmission_file"
    folder.mkdir()
    (folder / "hw.ipynb").write_bytes(b"")
    (tmp_path / "one_101_501_hw.ipynb").write_bytes(b"")
    (tmp_path / "one_101_502_hw.zip").write_bytes(zipped({"two_102_503_hw.ipynb": b""}))
    assert [list(claims(path).values()) for path in sorted(tmp_path.iterdir(), key=str)] == [
        ["Moodle participant 71 (Simulated One)"],
        ["Canvas user 101 (one)"],
        ["Canvas user 101 (one)"],
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_in_a_zip_that_does_not_state_their_encoding(tmp_path, zipped, encoding):
    raw = "Simulated Müller.ipynb".encode(encoding)
    (tmp_path / "a.zip").write_bytes(zipped({"x" * len(raw): b""}).replace(b"x" * len(raw), raw))
    assert list(claims(tmp_path / "a.zip")) == ["Simulated Müller.ipynb"]


def test_order_of_copies():
    names = ["hw.ipynb", "hw-1.ipynb", "hw-1 (1).ipynb", "hw (2).ipynb", "hw(10).py"]
    assert [Submission(name, b"").order for name in names] == [(), (1,), (1, 1), (2,), (10,)]


def test_a_file_is_read_only_when_its_turn_comes(tmp_path):
    for name in "abc":
        (tmp_path / name).write_bytes(b"old")
    found = find_submissions(tmp_path)
    assert next(found).content == b"old"
    (tmp_path / "b").write_bytes(b"new")
    (tmp_path / "c").unlink()
    assert next(found).content == b"new"
    assert "cannot be read" in next(found).fault


@pytest.mark.parametrize(
    ("time", "expected"),
    [
        ("Feb 27, 2026 930 AM", datetime(2026, 2, 27, 9, 30)),
        ("Feb 27, 2026 1015 AM", datetime(2026, 2, 27, 10, 15)),
        ("Feb 27, 2026 110 PM", datetime(2026, 2, 27, 13, 10)),
        ("Feb 27, 2026 1205 AM", datetime(2026, 2, 27, 0, 5)),
        ("Sept 3, 2026 1205\u202fPM", datetime(2026, 9, 3, 12, 5)),
        ("27 February, 2026 9_30 p.m.", datetime(2026, 2, 27, 21, 30)),
        ("2026-02-27 2130", datetime(2026, 2, 27, 21, 30)),
        ("02-03-2026 2130", None),
        ("3 marraskuuta 2026 2130", None),
    ],
)
@pytest.mark.parametrize("joint", ["/", " - "])
def test_brightspace(download, time, expected, joint):
    own = "hw - Jan 1, 2020 900 AM - 1_2_x.ipynb"
    files = {f"101-5001 - Simulated One-Two - {time}{joint}{own}": b"", "index.html": b""}
    (found,) = find_submissions(download(files))
    assert (found.submitters, found.own_name) == (
        (Submitter("Brightspace", "101", "Simulated One-Two"),),
        own,
    )
    assert found.submitted_at == expected
    assert ("could not be read" in found.assumed) == (expected is None)


def test_a_canvas_quiz_names_the_user_and_not_the_question(download):
    files = ["one_simulated101_question_555_5101_hw.ipynb", "two_102_5002_question_555_5101_hw.ipynb"]
    assert list(claims(download(dict.fromkeys(files, b""))).values()) == [
        "Canvas user 101 (one_simulated)",
        "Canvas user 102 (two)",
    ]


def test_moodles_default_group_has_no_number(download):
    (found,) = find_submissions(download({"Default group_assignsubmission_file/hw.ipynb": b""}))
    assert found.submitters == (Submitter("Moodle", "", "Default group"),)


@pytest.mark.parametrize("mark", [b"...\n", b"... \r\n---\r\n"])
def test_gradescope_metadata_carries_on_after_the_end_of_a_document(download, mark):
    metadata = GRADESCOPE.replace(b"submission_12", b"  :output: |+\n    ...\n\n" + mark + b"submission_12")
    files = {"submission_metadata.yml": metadata, "submission_12/hw.ipynb": b""}
    assert list(claims(download(files)).values()) == ["Gradescope user Simulated Three"]


def test_gradescope_gives_an_extension_or_says_that_it_gives_none(download):
    extension = b"    :assignment:\n      :due_date: 2026-03-05 23:59:00.000000000 Z\n"
    metadata = GRADESCOPE.replace(b"    :sid:\n", extension)
    files = {"submission_metadata.yml": metadata, "submission_11/a.py": b"", "submission_12/a.py": b""}
    extended, other = find_submissions(download(files))
    assert (extended.extended_to, extended.assumed) == (datetime(2026, 3, 5, 23, 59, tzinfo=UTC), "")
    assert other.extended_to is None
    assert "shows no extension" in other.assumed
