"""Matching the people that a platform names to the roster."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workings.common.files import file_stem
from workings.common.students import Student
from workings.errors import WorkingsError
from workings.platforms.downloads.submission import Submission, Submitter
from workings.platforms.identity import Directory

DIRECTORY = Directory(
    [
        Student("00429", "Simulated One", "s1@example.edu"),
        Student("102", "Simulated van Müller", "s_2@example.edu"),
        Student("103", "Simulated Twin", "s3@example.edu"),
        Student("104", "Simulated Twin", "s4@example.edu"),
        Student("a/5", "Simulated Five", aliases={"canvas": "905", "moodle": "75", "login": "five"}),
    ]
)


def identify(*people):
    return DIRECTORY.by_platform(Submission("hw.ipynb", b"", submitters=people))


@pytest.mark.parametrize(
    ("person", "expected"),
    [
        (Submitter("Canvas", "905", "renamed"), "a/5"),
        (Submitter("Canvas", "906", "fivesimulated"), None),
        (Submitter("Canvas", "900", "onesimulated"), "00429"),
        (Submitter("Canvas", "900", "vanmüllersimulated"), "102"),
        (Submitter("Canvas", "900", "vanmllersimulated"), "102"),
        (Submitter("Canvas", "102", "onesimulated"), "00429"),
        (Submitter("Canvas", "102", "strangersimulated"), None),
        (Submitter("Canvas", "900", "twinsimulated"), None),
        (Submitter("Canvas", "104", "twinsimulated"), "104"),
        (Submitter("Moodle", "104", "Simulated Twin"), None),
        (Submitter("Moodle", "75", "Participant"), "a/5"),
        (Submitter("Moodle", "175", "Simulated Five"), "a/5"),
        (Submitter("Moodle", "70", "Simulated van Mu\u0308ller"), "102"),
        (Submitter("Gradescope", name="Simulated Twin", email="S4@example.edu"), "104"),
        (Submitter("Gradescope", sis="429"), "00429"),
        (Submitter("Gradescope", sis="103", email="s4@example.edu"), None),
        (Submitter("Gradescope", name="Simulated One", sis="103"), None),
        (Submitter("Gradescope", name="Simulated One", email="other@example.edu"), None),
        (Submitter("Blackboard", logins=("five", "5_five")), "a/5"),
        (Submitter("Blackboard", logins=("2", "s_2")), "102"),
        (Submitter("Blackboard", logins=("103",)), "103"),
        (Submitter("Blackboard", logins=("stranger",)), None),
        (Submitter("Brightspace", "900", "Simulated One"), "00429"),
        (Submitter("Brightspace", "900", "Simulated Twin"), None),
        (Submitter("Brightspace", "900", "s4 Simulated Twin"), "104"),
        (Submitter("Brightspace", "900", "Other Simulated One"), None),
    ],
    ids=str,
)
def test_who_the_platform_means(person, expected):
    identity = identify(person)
    assert [student.id for student in identity.students] == ([expected] if expected else [])
    assert identity.claim.startswith(person.platform)


def test_claims():
    assert (identify().students, identify().claim) == ([], "")
    assert identify(Submitter("Canvas", "1234", "onesimulated")).claim == "Canvas user 1234 (onesimulated)"


def test_a_group_keeps_the_members_who_are_known():
    identity = identify(*(Submitter("Gradescope", sis=number) for number in ["102", "999", "103"]))
    assert [student.id for student in identity.students] == ["102", "103"]
    assert identity.unmatched == ["Gradescope user 999"]


@pytest.mark.parametrize(
    ("name", "own_name", "expected"),
    [
        ("late/00429.ipynb", "", "00429"),
        ("00429 (1).py", "", "00429"),
        ("00429.ipynb.txt", "", "00429"),
        (f"{file_stem('a/5')}.ipynb", "", "a/5"),
        ("in/102.zip/hw.ipynb", "102.zip/hw.ipynb", "102"),
        ("429.ipynb", "", None),
        ("102-1.ipynb", "", None),
        ("102/hw.ipynb", "", None),
    ],
)
def test_by_file_name(name, own_name, expected):
    student = DIRECTORY.by_file_name(Submission(name, b"", own_name=own_name))
    assert (student and student.id) == expected


@pytest.mark.parametrize("text", [" 00429 ", "S1@example.edu", "simulated one", "One, Simulated"])
def test_find(text):
    assert DIRECTORY.find(text).id == "00429"


@pytest.mark.parametrize(
    ("text", "message"),
    [("Simulated Twin", "any of 103, 104"), ("Simulated On", "mean `Simulated One`"), ("", "Nobody")],
)
def test_find_never_guesses(text, message):
    with pytest.raises(WorkingsError, match=message):
        DIRECTORY.find(text)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.tuples(st.sampled_from(["Sim", "Sim Two"]), st.sampled_from("ABC")), max_size=6), st.data()
)
def test_a_typed_roster_never_gives_one_students_file_to_another(names, data):
    students = [Student(str(number), " ".join(name)) for number, name in enumerate(names)]
    canvas_ids = data.draw(st.permutations(range(len(names))))
    for student, (first, last), canvas_id in zip(students, names, canvas_ids, strict=True):
        if names.count((first, last)) == 1:
            person = Submitter("Canvas", str(canvas_id), (last + first).lower().replace(" ", ""))
            assert Directory(students).match(person) == student
        else:
            assert Directory(students).match(Submitter("Moodle", str(canvas_id), student.name)) is None


def test_a_moodle_groups_id_is_no_participant_number():
    identity = identify(Submitter("Moodle", "75", "Simulated Team"))
    assert (identity.students, identity.claim) == ([], "Moodle participant or group 75 (Simulated Team)")


def test_another_assignments_number_does_not_outweigh_a_name():
    students = [Student(each, f"Simulated Student {each}", aliases={"moodle": f"7{each}"}) for each in "12"]
    assert Directory(students).match(Submitter("Moodle", "71", "Simulated Student 2")).id == "2"


def test_a_moodle_group_is_found_by_its_name():
    teams = {"71": "Team_A", "72": "Team B", "73": "Team_A"}
    students = [Student(each, f"Simulated {each}", "", teams[each], {"moodle": each}) for each in teams]
    upload = Submission("hw.ipynb", b"", submitters=(Submitter("Moodle", "72", "Team A"),))
    assert [each.id for each in Directory(students).by_platform(upload).students] == ["71", "73"]


def test_digits_that_end_a_name_in_a_canvas_quiz_are_not_part_of_the_id():
    ids = {"101": "Simulated2 One", "2101": "Simulated Other"}
    directory = Directory([Student(each, ids[each], aliases={"canvas": each}) for each in ids])
    for name, expected in [("one_simulated", "101"), ("other_simulated", "2101")]:
        assert directory.match(Submitter("Canvas", "2101", name, is_run_together=True)).id == expected
