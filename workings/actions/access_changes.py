"""Says what an action lets one student see or do, and what their platform is sent.

Each sentence has `{}` where the number of such students goes.
"""

from collections.abc import Callable

from workings.course.submissions.eligibility import Eligibility
from workings.integrations.lti_connection import connection_of
from workings.integrations.lti_scores import NO_SCORE, score_of
from workings.store.assignment import Assignment
from workings.store.policy_choices import Feedback


def _sees_marks(allowed: Eligibility) -> bool:
    policy = allowed.assignment.policy
    return allowed.grade.score is not None and not (policy.hold_marks or policy.draft)


_ABILITIES: dict[str, Callable[[Eligibility], bool]] = {
    "open it": lambda each: each.may_read or each.can_start,
    "submit": lambda each: each.can_submit,
    "see their marks": _sees_marks,
    "see hints on their work": lambda each: (
        _sees_marks(each) and each.is_open and each.level is not Feedback.VERDICTS
    ),
    "read the solutions": lambda each: each.is_open and each.level is Feedback.SOLUTIONS,
}


def access_changes(old: Eligibility | None, new: Eligibility | None) -> list[str]:
    changed = {
        ability: bool(new and has(new))
        for ability, has in _ABILITIES.items()
        if bool(old and has(old)) != bool(new and has(new))
    }
    if "see their marks" in changed:
        changed.pop("see hints on their work", None)
    return [
        f"{{}} can {'now' if is_able else 'no longer'} {ability}." for ability, is_able in changed.items()
    ]


def platform_users(assignment: Assignment) -> str:
    """The alias that holds students' ids on the platform, if that has a column for this assignment."""
    connection = connection_of(assignment.course.gradebook)
    has_column = connection and any(each.assignment == assignment.id for each in connection.columns())
    return connection.alias if connection and has_column else ""


def platform_changes(old: Eligibility | None, new: Eligibility | None, alias: str) -> list[str]:
    if not (new and alias in new.grade.student.aliases):
        return []
    before, after = score_of(old.grade) if old else NO_SCORE, score_of(new.grade)
    if before == after:
        return []
    if "scoreGiven" in after:
        return ["The platform is sent a score for {}."]
    if "scoreGiven" in before:
        return ["The platform's score is cleared for {}."]
    return ["The platform is sent a status, with no score, for {}."]
