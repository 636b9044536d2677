"""Notices students who give the same wrong answers as each other, though their numbers differ."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from workings.autograder.marking.results import PartResult
from workings.common.tokens import digest_of
from workings.reports.copying.borrowed_answers import unexplained

# This many unusual numbers in one problem are enough evidence without a second problem.
_ENOUGH_ALONE = 4
# Two problems are evidence enough, and a few more cover a partner who has mended some.
_MAX_PROBLEMS = 6
_MAX_NAMED = 5


class Chain(NamedTuple):
    """One student's numbers for a problem in which some are wrong, for no known reason."""

    problem: int
    answers: str
    givens: str
    is_long: bool


def chains_of(results: Mapping[int, Mapping[str, PartResult]], givens: Mapping[int, object]) -> list[Chain]:
    """Short numbers, such as 0.5, come to many people independently, so a chain needs one that is not."""
    chains = []
    for number, parts in results.items():
        telling = {x for each in unexplained({number: parts}) for x in each.numbers if float(f"{x:.2g}") != x}
        if telling:
            # Right answers are included, as a pasted answer may be right for only one of the students.
            answers = _digest([number, *(each.numbers for each in parts.values())])
            chains.append(Chain(number, answers, _digest(givens[number]), len(telling) >= _ENOUGH_ALONE))
    return chains


def _digest(thing: object) -> str:
    return digest_of(repr(thing))[:12]


def shared_notes(chains: Mapping[str, Sequence[Chain]]) -> dict[str, str]:
    """By student id, for those who have one."""
    # With the same givens, the same undeclared mistake gives the same answers.
    first_givens: dict[str, str] = {}
    shared = {
        each.answers
        for own in chains.values()
        for each in own
        if first_givens.setdefault(each.answers, each.givens) != each.givens
    }
    circles: defaultdict[tuple[tuple[int, str], ...], list[str]] = defaultdict(list)
    for student, own in chains.items() if shared else ():
        common = [each for each in own if each.answers in shared][:_MAX_PROBLEMS]
        for evidence in [*combinations(common, 2), *((each,) for each in common if each.is_long)]:
            circles[tuple((each.problem, each.answers) for each in evidence)].append(student)
    found: dict[str, tuple[list[str], set[int]]] = {}
    for subject, circle in sorted(circles.items(), key=lambda each: -len(each[1])):
        for student in circle if len(circle) > 1 else ():
            found.setdefault(student, (circle, set()))[1].update(number for number, _ in subject)
    return {student: _note(student, circle, problems) for student, (circle, problems) in found.items()}


def _note(student: str, circle: list[str], problems: set[int]) -> str:
    named = [each for each in circle[: _MAX_NAMED + 1] if each != student][:_MAX_NAMED]
    more = f" and {len(circle) - 1 - len(named)} more" if len(circle) - 1 > len(named) else ""
    where = f"problem{'s' if len(problems) > 1 else ''} {', '.join(map(str, sorted(problems)))}"
    return (
        f"This student shares the same wrong answers with {', '.join(named)}{more}, in {where}, "
        "though their numbers differ. This note changes no mark."
    )
