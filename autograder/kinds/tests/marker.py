"""Gives a cell of code the points of the tests that it passed."""

import binascii
import json
import re
from base64 import b64decode
from dataclasses import dataclass, replace

from workings.autograder.kinds.judgements import blank, not_run_yet
from workings.autograder.kinds.marker import Marker
from workings.autograder.kinds.python.permission import require_permission
from workings.autograder.kinds.tests.part import TestsPart
from workings.autograder.marking.computed_answers import RUN_AGAIN, Computed
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement, Verdict
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.typed_text import Typed, as_one_text
from workings.autograder.sandbox.protocol import MAX_FAILURE, Task
from workings.errors import counted
from workings.solutions.formulas.trees import Undecided

_PROBES = "workings.autograder.kinds.tests.probes"
_MOST_DESCRIBED = 3
_MAX_REPORT = 200_000
_NOT_INSTALLED = re.compile(r"raised ModuleNotFoundError|needs the package \S+ which is not installed")


@dataclass(frozen=True)
class Run:
    # For each test: None for a pass, the points that it named, or a clause that says why it failed.
    outcomes: list[float | str | None]
    # Why the student's own cell stopped, if it did.
    cell_failure: str


def _is_outcome(value: object) -> bool:
    return value is None or isinstance(value, str) or (isinstance(value, float) and value >= 0)


def _clause(text: str) -> str:
    return " ".join(text[:MAX_FAILURE].replace("\x00", "").split())


class TestsMarker(Marker[TestsPart, Run | str]):
    """A reading that is text is source that has not been run."""

    def require_permission(self, part: TestsPart) -> None:
        require_permission(part.key.problem)

    def before_every_cell(self, part: TestsPart) -> str:
        return str(part.step.before_every_cell or "")

    def test_task(self, cell: int, variable: str, position: int, part: TestsPart) -> Task:
        arguments = {"variable": variable, "position": position, "test": part.step.tests[position].to_run}
        return Task(
            cell, probe=f"{_PROBES}:run", arguments=arguments, title=f"Test {position + 1} of {variable}"
        )

    def probe(self, task: Task, part: TestsPart, is_quoted: bool) -> Task:
        arguments = {"count": len(part.step.tests), "digest": part.digest}
        return replace(task, probe=f"{_PROBES}:report", arguments=arguments)

    def read(self, typed: Typed, part: TestsPart) -> str:
        return as_one_text(typed)

    def read_value(self, answer: object, part: TestsPart) -> Run:
        if not isinstance(answer, Computed):
            raise Unreadable("The answer must be Python source, as text.")
        try:
            fields = json.loads(b64decode(answer.data[:_MAX_REPORT]))
        except (ValueError, binascii.Error, RecursionError):
            fields = None
        match fields:
            case {"digest": str(digest)} if digest != part.digest:
                raise Undecided(f"its tests have changed, and {RUN_AGAIN}")
            case {"digest": _, "outcomes": list(outcomes), "cell": str(failure)} if len(outcomes) == len(
                part.step.tests
            ) and all(map(_is_outcome, outcomes)):
                return Run([_clause(x) if isinstance(x, str) else x for x in outcomes], _clause(failure))
        raise Undecided("the results of its tests arrived damaged")

    def shown(self, reading: Run | str, part: TestsPart) -> list[str]:
        return []

    def judge(self, reading: Run | str, part: TestsPart, work: StudentWork) -> Judgement:
        if isinstance(reading, str):
            if part.step.is_untouched(reading):
                return blank()
            return not_run_yet()
        tests, earned, faults = part.step.tests, 0.0, dict[int, str]()
        for position, (outcome, points) in enumerate(
            zip(reading.outcomes, part.step.test_points, strict=True)
        ):
            if isinstance(outcome, str):
                faults[position] = outcome
            elif outcome is not None and outcome < points:
                faults[position] = f"earned {outcome:g} of its {points:g} points"
                earned += outcome
            else:
                earned += points
        if not faults:
            praise = [each.if_passed.strip() for each in tests if each.if_passed and not each.is_secret]
            passed = "Every test passed." if tests else "This cell has no tests of its own."
            return Judgement(Verdict.CORRECT, " ".join([passed, *praise]))
        # Staff are told of the hidden tests too.
        in_full = " ".join(
            [reading.cell_failure, *(f"Test {n + 1} {why}." for n, why in faults.items())]
        ).strip()
        if _NOT_INSTALLED.search(in_full):
            message = "This needs a package that is not installed here. A person will look at it."
            return Judgement(Verdict.NEEDS_REVIEW, message, accepted=in_full)
        share = 0 if part.step.all_or_nothing or not part.points else min(1, earned / part.points)
        verdict = Verdict.PARTIAL if share else Verdict.INCORRECT
        return Judgement(verdict, _for_student(reading, faults, part), share=share, accepted=in_full)


def _for_student(run: Run, faults: dict[int, str], part: TestsPart) -> str:
    """Nothing is said of why a hidden test failed, as even its error can show what it tried."""
    tests = part.step.tests
    visible = [each for each in faults if not tests[each].is_secret]
    sentences = [f"{len(tests) - len(faults)} of {counted(len(tests), 'test')} passed.", run.cell_failure]
    for each in visible[:_MOST_DESCRIBED]:
        sentences += f"Test {each + 1} {faults[each].rstrip('.')}.", (tests[each].if_failed or "").strip()
    if hidden := len(faults) - len(visible):
        sentences.append(f"{counted(hidden, 'hidden test')} did not pass.")
    if part.step.all_or_nothing:
        sentences.append("The points need every test to pass.")
    return " ".join(filter(None, sentences))


MARKER = TestsMarker()
