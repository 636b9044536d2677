"""Finds what a student should be asked about before their work is taken: a higher cost, or answers lost."""

from collections.abc import Mapping
from dataclasses import dataclass

from workings.autograder.reading.typed_text import is_blank
from workings.course.submissions import eligibility_text
from workings.course.submissions.drafts import typed_since
from workings.course.submissions.eligibility import Counting, Eligibility
from workings.errors import WorkingsError, counted
from workings.store.records import Attempt, problem_number


@dataclass(frozen=True)
class Agreed:
    """What the student had been told when they chose to submit."""

    # `Eligibility.cost`, as their page gave it. With none, they expect no more than their earlier work cost.
    cost: float | None = None
    # They have seen which answers this work lacks.
    to_lose_answers: bool = False


class MustConfirm(WorkingsError):
    def __init__(self, reasons: list[str]) -> None:
        super().__init__(" ".join(["This was not submitted yet.", *reasons]))
        self.reasons = reasons


def answered(answers: Mapping[str, object]) -> list[str]:
    return [name for name, each in answers.items() if not (isinstance(each, str) and is_blank(each))]


def ask_first(allowed: Eligibility, attempt: Attempt, agreed: Agreed) -> None:
    """Raises MustConfirm if taking this work would do what the student has not been told."""
    grade, reasons = allowed.grade, list[str]()
    if agreed.cost is None:
        is_dearer = (
            bool(grade.attempt) and allowed.share_lost > grade.share_lost and allowed.counting is Counting.YES
        )
    else:
        is_dearer = allowed.cost > agreed.cost + 1e-9
    if is_dearer:
        reasons.append(f"This has changed since your page was drawn. {eligibility_text.outcome(allowed)}")
    if not agreed.to_lose_answers:
        reasons += _losses(allowed, attempt)
    if reasons:
        raise MustConfirm(reasons)


def _losses(allowed: Eligibility, attempt: Attempt) -> list[str]:
    old, new, losses = allowed.grade.attempt, answered(attempt.answers), []
    if old and allowed.counting is Counting.YES:
        lost = [each for each in answered(old.answers) if each not in new and each in allowed.grade.parts]
        if lost:
            losses.append(
                f"It lacks {counted(len(lost), 'answer')} that Submission {allowed.number_of(old)} has, in "
                f"{_problems(lost)}. It would count in place of that, so their marks would be lost."
            )
    typed = typed_since(allowed)
    if replaced := [each for each in new if typed.get(each) and typed[each] != attempt.answers[each]]:
        losses.append(
            f"It would replace {counted(len(replaced), 'answer')} that you typed in the page, "
            f"in {_problems(replaced)}."
        )
    return losses


def _problems(variables: list[str]) -> str:
    numbers = sorted(set(map(problem_number, variables)))
    return f"problem{'s' if numbers[1:] else ''} {', '.join(map(str, numbers))}"
