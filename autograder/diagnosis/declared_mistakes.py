"""Works out where the author's declared mistakes lead at a numeric part, and which one a student made."""

from collections.abc import Collection
from typing import TypeAlias

from workings.autograder.marking.follow_through import StudentWork
from workings.solutions.ranges.allowance import Allowance

# The id of each mistake, with the numbers that count as it. An id can appear more than once.
Mistakes: TypeAlias = list[tuple[str, Allowance]]


def from_the_givens(work: StudentWork, name: str) -> Mistakes:
    """Where each mistake leads at this part, unless the student's right answers show that it was not made."""
    key = work.key
    avoided = {each: work.ruling_out(each) for each in key.mistakes if name in key.graph.reach[each]}
    return list(key.mistaken_allowances(name, avoided).items())


def from_own_answers(work: StudentWork, name: str) -> Mistakes:
    """Where each mistake leads when it is made at this part, on top of an earlier wrong answer."""
    return [
        (mistake, work.key.allowance(name, value))
        for mistake, changes in work.key.mistakes.items()
        if name in changes and (value := work.with_further_mistake(name, changes[name]))
    ]


def likeliest(work: StudentWork, matching: Collection[str]) -> list[str]:
    """Of the mistakes that fit an answer, those that disagree with the fewest of the earlier answers."""
    contradictions = {each: sum(work.contradicts(each, name) for name in work.written) for each in matching}
    fewest = min(contradictions.values())
    return [mistake for mistake, count in contradictions.items() if count == fewest]
