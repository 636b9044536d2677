"""What a student is told about their homework, beyond the marks themselves."""

from workings.common.times import now
from workings.course.grades.scoring import Grade, unseen_note
from workings.course.prose.figures import pictures_in
from workings.errors import counted
from workings.reports.student.feedback import feedback_page
from workings.store.deadlines import feedback_level
from workings.store.policy_choices import Feedback

HELD = "Your marks have not been released yet."


def homework_page(grade: Grade) -> str:
    assignment, student = grade.assignment, grade.student
    level, notes = feedback_level(assignment, student, grade.decisions, now()), _notes(grade)
    if level is not assignment.policy.feedback:
        notes.append("Your worked solutions will be ready once your own time for this work has ended.")
    name = student.name or student.id
    if assignment.policy.hold_marks and grade.score is not None:
        solved = grade.marked.sheet.questions if grade.marked and level is Feedback.SOLUTIONS else []
        notes = [f"Your work has been received. {HELD}"]
        return feedback_page(assignment.title, name, None, None, notes, level, solved)
    return feedback_page(
        assignment.title,
        name,
        grade.marked,
        grade if grade.attempt else None,
        notes,
        level,
        pictures=pictures_in(grade),
    )


def late_note(grade: Grade) -> str:
    days = counted(grade.days_late, "day")
    return (
        f"Your work was {days} late, so {100 * grade.share_lost:.4g}% ({grade.penalty:.4g} points) "
        "was taken off."
    )


def _notes(grade: Grade) -> list[str]:
    notes = ["You are excused from this assignment."] if grade.is_excused else []
    if grade.total:
        return [
            *notes,
            f"A person marked your work as a whole: {grade.earned:g} of {grade.max_score:g} points.",
            *([late_note(grade)] if grade.penalty else []),
        ]
    if not grade.attempts:
        return notes or ["No notebook from you has been received. If you handed one in, tell your TA."]
    position = [each.id for each in grade.attempts].index(grade.attempt.id) if grade.attempt else -1
    for each in grade.attempts[position + 1 :]:
        if each.fault:
            notes.append(
                f"A file that you handed in could not be graded. {each.fault} Please talk to your TA."
            )
    if grade.attempt:
        if grade.best:
            notes.append("This is your best try at each problem that you tried.")
        elif len(grade.attempts) > 1:
            notes.append(
                f"You handed in {len(grade.attempts)} files. This is your feedback on number {position + 1}."
            )
        if grade.penalty:
            notes.append(late_note(grade))
        if grade.unseen:
            notes.append(unseen_note(grade))
        notes += grade.attempt.notes
    return notes
