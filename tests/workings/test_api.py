import math
import pickle
from unittest import mock

import numpy as np
import pytest
from classroom import run

from workings import api


def test_load_draw_and_mark():
    variant = api.load_problem("temperature-05").variant()
    assert variant.givens == {"scores": [1, 0], "T": 0.5}
    result = variant.mark({"total": math.e**2 + 1}, p=np.array([0.7311, 0.2689]))
    assert (result.score, result.max_score) == (1, 4)
    assert [part.verdict for part in result.parts.values()] == ["blank", "blank", "correct", "incorrect"]
    # Without the right total, nothing shows that the student divided by T.
    assert variant.mark(p=np.array([0.7311, 0.2689])).parts["p"].verdict == "mistake"


def test_a_seed_gives_what_the_command_line_gives():
    [line] = run("show", "temperature-16", "--seed", 9, "--json").lines
    assert api.load_problem("temperature-16").variant(np.int64(9)).givens == line["givens"]


def test_a_misspelt_part_is_an_error_and_not_a_blank():
    with pytest.raises(api.WorkingsError, match="Did you mean `total`"):
        api.load_problem("temperature-05").variant().mark(totl=1)


def test_a_courses_problem_loads_by_id_or_path(room):
    assert api.load_problem("shapes-01", course=room.course).title == "A rectangle"
    assert api.load_problem(room.problem).id == "shapes-01"
    assert len(api.list_problems(course=room.course)) == len(api.list_problems()) + 1


def test_display_is_typeset_escaped_and_holds_no_answer_until_asked():
    variant = api.load_problem("temperature-05").variant()
    assert "<math" in variant._repr_html_()
    assert "0.8808" not in variant._repr_html_() + repr(variant)
    assert "0.8808" in variant.solution()._repr_html_()
    assert "&lt;b&gt;" in variant.mark(total="<b>")._repr_html_()


def test_grade_file_marks_and_records_nothing(room):
    path = room.hand_in("hw.ipynb", room.work("002", q1_half=5))
    result = api.grade_file(path, course=room.course, assignment="hw")
    assert (result.student, result.score, result.max_score, result.pending) == ("002", 1, 4, 2)
    assert "002: 1 of 4" in result._repr_html_()
    assert "missing" in room.do("explain", "--student", "002").out
    with pytest.raises(api.WorkingsError, match="empty"):
        api.grade_file(room.hand_in("empty.ipynb", ""), course=room.course, assignment="hw")


def test_grade_file_explains_a_missing_file_and_a_number_for_an_id(room):
    with pytest.raises(api.WorkingsError, match="cannot be read"):
        api.grade_file(room.folder / "absent.ipynb", course=room.course, assignment="hw")
    path = room.hand_in("hw.ipynb", room.work("002"))
    with pytest.raises(api.WorkingsError, match="Nobody on the roster"):
        api.grade_file(path, course=room.course, assignment="hw", student=2)


def test_a_variant_can_be_sent_to_another_process():
    variant = api.load_problem("temperature-05").variant()
    solution = repr(variant.solution())
    copy = pickle.loads(pickle.dumps(variant))
    assert copy.mark(total=8.3891).score == 1
    assert repr(copy.solution()) == solution


def test_a_system_with_no_login_name_is_explained(tmp_path):
    course = api.create_course(tmp_path / "course")
    with mock.patch("getpass.getuser", side_effect=KeyError), pytest.raises(api.WorkingsError, match="by="):
        course.undo(1)
