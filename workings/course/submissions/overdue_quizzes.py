"""Hands in the quizzes that ran out of time while no server was running."""

from workings.store.assignment import Assignment
from workings.store.course import Course


def catch_up(course: Course) -> None:
    """Every command and script does this first, so that none reports such work as missing."""
    if timed := course.gradebook.assignments_that_set("time_limit"):
        # Imported late, as it loads all that marks a submission.
        from workings.course.submissions.timed_quizzes import submit_overdue

        submit_overdue(filter(None, (Assignment.with_id(course, each) for each in timed)))
