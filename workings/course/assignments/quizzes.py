"""An assignment as a quiz for Moodle or Canvas, with numbers that no student was given."""

from collections.abc import Callable, Iterator
from pathlib import Path

from workings.common.files import replacing
from workings.errors import WorkingsError
from workings.generators.quiz_banks import draw_banks, numbers_of
from workings.platforms.quizzes.quiz import Quiz, listed
from workings.platforms.spreadsheets.tables import save
from workings.solutions.variant import Variant
from workings.store.assignment import Assignment
from workings.store.policy_choices import Feedback

MAX_VARIANTS = 200


def to_quiz(
    assignment: Assignment, write: Callable[[Quiz], tuple[bytes, list[str]]], out: Path, variants: int
) -> list[str]:
    """Returns notes for the instructor."""
    if not 1 <= variants <= MAX_VARIANTS:
        raise WorkingsError(f"The number of variants must be from 1 to {MAX_VARIANTS}.")
    source = ("quiz", assignment.course.secret, assignment.id)
    taken = set(_issued_numbers(assignment))
    banks = draw_banks(assignment.problems, source, assignment.contents.decimals, variants, taken)
    shortfalls = listed(
        {
            "Problems left out, as students' sheets have all their variants (widen their givens)": [
                str(number) for number, bank in banks.items() if not bank
            ],
            f"Problems with fewer than {variants} variants to spare": [
                f"{number} ({len(bank)})" for number, bank in banks.items() if 0 < len(bank) < variants
            ],
            "Pools are not carried, so everyone gets all of the problems": [
                str(number) for pool in assignment.contents.pools for number in pool.numbers
            ],
        }
    )
    if not any(banks.values()):
        raise WorkingsError(shortfalls[0])
    level = assignment.policy.feedback
    quiz = Quiz(
        assignment.title,
        list(filter(None, banks.values())),
        with_advice=level is not Feedback.VERDICTS,
        with_solutions=level is Feedback.SOLUTIONS,
    )
    content, notes = write(quiz)
    with replacing(out) as draft:
        save(draft, content)
    return [*shortfalls, *notes, "The file holds the answers. Keep it from students."]


def _issued_numbers(assignment: Assignment) -> Iterator[str]:
    """In any assignment that sets the same problem."""
    book = assignment.course.gradebook
    wanted = {each.id: each for each in assignment.problems.values()}
    for other in Assignment.all_of(assignment.course):
        if wanted.keys() & other.contents.problems.values():
            for issued in map(book.sheet, book.sheet_codes(other.id)):
                for name in wanted.keys() & issued.givens:
                    shared = issued.shared.get(wanted[name].block, {})
                    yield numbers_of(wanted[name], Variant(issued.givens[name], shared))
