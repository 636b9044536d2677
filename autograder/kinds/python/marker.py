"""Reads and judges the answer to a step in Python."""

import ast
import builtins
from contextlib import suppress
from dataclasses import replace

from workings.autograder.data_values.comparing import NOT_RIGHT, difference
from workings.autograder.data_values.decoding import Plain, Table
from workings.autograder.data_values.describing import in_brief
from workings.autograder.data_values.digests import has_kind, is_digest_only
from workings.autograder.data_values.encoding import NotData, encode
from workings.autograder.kinds.number.marker import python_number
from workings.autograder.kinds.python.code_marker import Answer, CodeMarker
from workings.autograder.kinds.python.code_part import for_expressions
from workings.autograder.kinds.python.part import PythonPart
from workings.autograder.kinds.python.recipes import Recipe
from workings.autograder.marking.computed_answers import Computed
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import RIGHT, Judgement, Verdict
from workings.autograder.notebooks.python import parse, parse_expression
from workings.autograder.reading.notation.arithmetic import FUNCTIONS
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.python_source import parse_source
from workings.autograder.reading.typed_text import Typed, as_one_text
from workings.autograder.sandbox.protocol import Task
from workings.solutions.definition.catalog import Problem
from workings.solutions.definition.step import Step
from workings.solutions.graph import graph_of
from workings.solutions.language.quantity import Undefined
from workings.solutions.python_names import IMPORTS, names_bound

_FEWEST_PLACES = 1


class PythonMarker(CodeMarker[PythonPart]):
    def probe(self, task: Task, part: PythonPart, is_quoted: bool) -> Task:
        title, takes_text = "Your code" if is_quoted else "", True
        # If the key cannot be had, marking says so later.
        with suppress(ArithmeticError):
            takes_text = isinstance(part.small_value, str)
        return replace(
            task,
            probe="workings.autograder.kinds.python.probes:take",
            arguments={"is_quoted": is_quoted, "takes_text": takes_text},
            title=title,
        )

    def is_source(self, text: str, problem: Problem | None) -> bool:
        """St. Louis and sqrt(2) are written down. Source has a statement, or uses the problem's names."""
        # Between quotes in a notebook, line breaks may be written as escapes.
        tree = parse(text.strip()) or parse(text.strip().replace("\\n", "\n").replace("\\", ""))
        if not tree or not problem:
            return False
        graph, nodes = graph_of(problem), list(ast.walk(tree))
        if len(tree.body) > 1 or any(
            isinstance(each, ast.Import | ast.Subscript | ast.comprehension) for each in nodes
        ):
            return True
        known = {*names_bound(f"{IMPORTS}\n{graph.setup}"), *graph.steps}
        names = {each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)}
        calls = [each.func for each in nodes if isinstance(each, ast.Call)]
        is_python = any(
            getattr(each, "id", "") in vars(builtins).keys() - FUNCTIONS or isinstance(each, ast.Attribute)
            for each in calls
        )
        return is_python or any(each in known or each.partition("_")[2] in graph.steps for each in names)

    def read(self, typed: Typed, part: PythonPart) -> Answer:
        text = as_one_text(typed).strip()
        if self.is_source(text, part.key.problem):
            return Answer("")
        value = _written(text)
        if isinstance(value, str) and any(sign in text for sign in "([=") and text[0] not in "\"'":
            parse_source(text)
        return self.read_value(value, part)

    def read_value(self, answer: object, part: PythonPart) -> Answer:
        if isinstance(answer, Computed):
            return Answer(answer.data)
        try:
            return Answer(encode(answer))
        except NotData as what:
            raise Unreadable(f"This is {what}, which cannot be an answer here.") from None

    def python_value(self, text: str, step: Step | None) -> object:
        value = _written(text.strip())
        return value if isinstance(value, int | float | str | list) else None

    def shown(self, reading: Answer, part: PythonPart) -> list[str]:
        return [in_brief(reading.value)] if reading.data and not is_digest_only(reading.data) else []

    def fits(self, reading: Answer, expected: Recipe, part: PythonPart) -> bool:
        if super().fits(reading, expected, part):
            return True
        # A word that is written down is right in any capitals, and a year is right as a text.
        with suppress(Undefined):
            if isinstance(reading.value, str | int) and isinstance(ours := part.value(expected), str):
                return (
                    str(reading.value).strip().casefold() == ours.strip().casefold() and not part.step.dtype
                )
        return False

    def judge(self, reading: Answer, part: PythonPart, work: StudentWork) -> Judgement:
        # Marking meets any fault in this again, and reports it.
        with suppress(ArithmeticError, Undefined, Unreadable):
            if reading.data and not is_digest_only(reading.data):
                self._fetch_ahead(reading, part, work)
        try:
            judgement = super().judge(reading, part, work)
        except ArithmeticError as fault:
            # A later answer may follow from this one, so it must wait too unless it is the key's.
            work.fault = fault
            work.adopt(part.name, None)
            raise
        if reading.data:
            self._go_on_from(reading, judgement, part, work)
        return judgement

    def _fetch_ahead(self, reading: Answer, part: PythonPart, work: StudentWork) -> None:
        """Unless the answer is plainly right, one run works out all that marking it may need."""
        python = part.python
        right = [part.right, *([part.expected(work.values)] if part.name in work.diverged else [])]
        for each in right:
            known = python.at_hand(each)
            if known and (self._has_digest_of if is_digest_only(known) else self.fits)(reading, each, part):
                reading.passes[each.digest] = True
                return
        wrong = [each for _, each in self._mistaken(part, work)]
        later = python.following(work.values, {part.name: reading.recipe}, {})
        python.fetch([*right, *wrong, *later.values()], in_full=True)

    def otherwise(self, reading: Answer, part: PythonPart, work: StudentWork) -> Judgement:
        expected = [part.value(part.right)]
        with suppress(Undefined):
            expected += [part.value(part.expected(work.values))] if part.name in work.diverged else []
        rough = [
            replace(part.strictness, places=each)
            for each in range(part.strictness.places - 1, _FEWEST_PLACES - 1, -1)
        ]
        if _has_two_digits(reading.value) and any(
            not difference(reading.value, x, each) for x in expected for each in rough
        ):
            return Judgement(
                Verdict.IMPRECISE, f"This has been rounded too far. Keep {part.strictness.places} decimals."
            )
        how = part.differs(reading.value, expected[-1])
        return Judgement(Verdict.INCORRECT, how if how == NOT_RIGHT else f"{NOT_RIGHT} {how}")

    def _go_on_from(self, reading: Answer, judgement: Judgement, part: PythonPart, work: StudentWork) -> None:
        """Later steps are worked from the student's own value, if that is not the key's in every detail."""
        if judgement.verdict is Verdict.CORRECT:
            work.rejoin(part.name)
            if reading.digest == part.python.digest(part.right):
                return
            work.has_chosen = True
        if judgement.verdict not in RIGHT and _is_trivial(reading.value):
            work.adopt(part.name, None)
        # A value in another container need not suit the author's code, so the one that it passed for stays.
        elif judgement.verdict not in RIGHT or has_kind(reading.value, part.python.at_hand(part.right)):
            own = reading.recipe
            work.adopt(
                part.name, for_expressions(own, part.python) if part.python.is_mentioned(part.step) else own
            )


def _written(text: str) -> object:
    """A Python literal, a number as people write it, or else the text itself."""
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    # 0,5 and 1,200 are numbers, though Python sees tuples.
    if text[:1] not in "[({\"'":
        with suppress(Unreadable):
            return python_number(text, None)
    if tree := parse_expression(text):
        with suppress(ValueError, TypeError, RecursionError, MemoryError):
            return ast.literal_eval(tree)
    with suppress(Unreadable):
        return python_number(text, None)
    return text


def _has_two_digits(value: Plain) -> bool:
    return not isinstance(value, int | float) or len(f"{abs(value):.10f}".replace(".", "").strip("0")) > 1


def _is_trivial(value: Plain) -> bool:
    """Nothing would be left to work out from it."""
    if isinstance(value, Table):
        return len(value) < 2
    return (
        isinstance(value, int | float | list | tuple | dict)
        and value in (0, 1, -1, [], (), {})
        and not isinstance(value, bool)
    )


MARKER = PythonMarker()
