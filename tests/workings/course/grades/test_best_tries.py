"""The one piece of work that a student's best tries are joined into."""

from trips import DataClassroom

from workings.autograder.kinds.python.evaluation import AuthorsPython
from workings.common.times import now
from workings.course.grades.scoring import grade_student
from workings.course.submissions.confirmation import Agreed
from workings.course.submissions.eligibility import eligibility_of
from workings.course.submissions.tries import check, next_try
from workings.reports.accepted_ranges import accepted_ranges
from workings.store.assignment import Assignment
from workings.store.course import Course


def test_a_later_try_is_shown_with_its_own_stored_values_and_no_run(tmp_path, monkeypatch):
    room = DataClassroom(tmp_path, 1, options=("--set", "shapes", "--mode", "mastery"))
    with Course(room.course) as course:
        assignment = Assignment.open(course, "hw")
        student = assignment.student("001")
        for _ in range(2):
            allowed = eligibility_of(assignment, student, now()).at(1)
            last = check(allowed, next_try(allowed), {"q1_long": "-1"}, Agreed(to_lose_answers=True))

        runs, run = [], AuthorsPython._run
        monkeypatch.setattr(AuthorsPython, "_run", lambda *given: runs.append(given) or run(*given))
        grade = grade_student(assignment, student)
        assert accepted_ranges(grade)["q1_long"].key and not runs
        assert grade.attempt.numbers.stored == last.numbers.stored != allowed.sheet.stored
