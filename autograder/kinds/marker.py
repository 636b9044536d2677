"""`Marker`, the base class that reads and judges one kind of answer."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from workings.autograder.diagnosis.mistake_messages import explain_mistakes
from workings.autograder.kinds.judgements import correct, follows_through
from workings.autograder.marking.computed_answers import Computed
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import WRONG, Findings, Judgement, PartResult, Verdict
from workings.autograder.reading.typed_text import Typed
from workings.solutions.definition.catalog import Problem
from workings.solutions.definition.step import Step
from workings.solutions.key import Key
from workings.solutions.language.quantity import Real, Undefined
from workings.solutions.parts import Part

if TYPE_CHECKING:
    from workings.autograder.sandbox.protocol import Task

AnyPart = TypeVar("AnyPart", bound=Part)
Reading = TypeVar("Reading")


class Marker(Generic[AnyPart, Reading]):
    # On a notebook's answer line, bare letters are options and not Python's names.
    is_lettered: ClassVar[bool] = False

    def read(self, typed: Typed, part: AnyPart) -> Reading:
        """Parses the answer, or raises Unreadable.

        Students see the result as they type, so it must not hint at the key.
        """
        raise NotImplementedError

    def shown(self, reading: Reading, part: AnyPart) -> list[str]:
        """Each thing that the answer may mean, as plain text."""
        raise NotImplementedError

    def typeset(self, reading: Reading) -> str:
        """The reading as LaTeX, if plain text would not show it as well."""
        return ""

    def fits(self, reading: Reading, expected: Any, part: AnyPart) -> bool:
        """The answer meets one of the part's expectations."""
        return part.alike(reading, expected)

    def otherwise(self, reading: Reading, part: AnyPart, work: StudentWork) -> Judgement:
        """Judges an answer that is neither right nor a declared mistake."""
        return Judgement(Verdict.INCORRECT, "This is not right.")

    def judge(self, reading: Reading, part: AnyPart, work: StudentWork) -> Judgement:
        judgement = (
            self._right(reading, part, work)
            or self._declared_mistake(reading, part, work)
            or self.otherwise(reading, part, work)
        )
        judgement.read_as = " or ".join(self.shown(reading, part))
        return judgement

    def _right(self, reading: Reading, part: AnyPart, work: StudentWork) -> Judgement | None:
        if self.fits(reading, part.expected(part.key.values), part):
            return correct()
        with suppress(Undefined):
            if work.diverged and self.fits(reading, part.expected(work.values), part):
                return follows_through()
        return None

    def expectations(self, part: AnyPart, work: StudentWork) -> list[Any]:
        """What is right, then what follows from the student's own earlier answers."""
        found = [part.expected(part.key.values)]
        with suppress(Undefined):
            found += [part.expected(work.values)] if work.diverged else []
        return found

    def _mistaken(self, part: AnyPart, work: StudentWork) -> list[tuple[str, Any]]:
        """Each declared mistake, with what it leads to."""
        wrong = list(part.mistaken())
        # A mistake can be made here on top of an earlier wrong answer.
        for mistake, changes in part.key.mistakes.items() if work.diverged else ():
            if part.name in changes:
                with suppress(Undefined):
                    wrong.append((mistake, part.expected(work.values, changes[part.name])))
        return wrong

    def _declared_mistake(self, reading: Reading, part: AnyPart, work: StudentWork) -> Judgement | None:
        wrong = self._mistaken(part, work)
        made = list(dict.fromkeys(mistake for mistake, each in wrong if self.fits(reading, each, part)))
        return Judgement(Verdict.MISTAKE, explain_mistakes(part.key, made), mistake=made[0]) if made else None

    def diagnose(self, typed: Typed, part: AnyPart, work: StudentWork, result: PartResult) -> Findings:
        """Looks for what went wrong, once the problem's verdicts are settled."""
        return Findings()

    # These are for a kind whose step `is_code`.

    def probe(self, task: "Task", part: AnyPart, is_quoted: bool) -> "Task":
        """Completes the task that takes the answer. With `is_quoted`, its variable holds source as a text."""
        raise NotImplementedError

    def require_permission(self, part: AnyPart) -> None:
        """Raises if the author's Python would run beside a student's, and the course has not allowed it."""

    def before_every_cell(self, part: AnyPart) -> str:
        """Python that the grader runs ahead of each cell of a notebook that has this part."""
        return ""

    def test_task(self, cell: int, variable: str, position: int, part: AnyPart) -> "Task":
        """The task that runs one of the part's tests, for a kind that has them."""
        raise NotImplementedError

    def read_value(self, answer: object, part: AnyPart) -> Reading:
        """Reads a `Computed` that has `data`, or a value that was given directly."""
        raise NotImplementedError

    def to_store(self, answer: Computed, part: AnyPart) -> Computed:
        """The answer as the gradebook keeps it."""
        return answer

    def is_source(self, text: str, problem: Problem | None) -> bool:
        """The text is Python to run, and not a value that is written down."""
        return bool(text.strip(". \n"))

    # The rest is for a notebook's answer lines. `step` is None where the sheet is not known.

    def is_written(self, text: str, is_bound: bool) -> bool:
        """The text is an answer as it stands, though Python would take it for a name or another number.

        With `is_bound`, the student's code has given that name a value.
        """
        return False

    def own_names(self, names: frozenset[str], step: Step | None) -> frozenset[str] | None:
        """The names on a line that belong to the answer, as a formula's letters do.

        None if the kind has none.
        """
        return None

    def python_value(self, text: str, step: Step | None) -> object:
        """The value that later code sees for a written answer, or None for its text. May raise Unreadable."""
        return None


def is_trivial(numbers: Iterable[Real]) -> bool:
    """It is only zeros and ones, which would leave nothing to work out in the steps that follow."""
    return set(numbers) <= {0, 1, -1}


def is_undeclared(result: PartResult, key: Key) -> bool:
    """It is wrong, and none of the author's mistakes says why."""
    return result.verdict in WRONG and result.mistake not in key.graph.advice
