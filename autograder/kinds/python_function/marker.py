"""Judges a function by what it did on each of the author's calls."""

from dataclasses import replace

from workings.autograder.kinds.python.code_marker import Answer, CodeMarker
from workings.autograder.kinds.python_function.part import PROBES, FunctionInPythonPart
from workings.autograder.marking.computed_answers import RUN_AGAIN
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import WRONG, Judgement, Verdict
from workings.autograder.reading.python_source import parse_source
from workings.autograder.reading.typed_text import Typed
from workings.autograder.sandbox.protocol import Task
from workings.solutions.formulas.trees import Undecided


class FunctionInPythonMarker(CodeMarker[FunctionInPythonPart]):
    source_name = "the function's source"

    def probe(self, task: Task, part: FunctionInPythonPart, is_quoted: bool) -> Task:
        title = f"The function {part.step.function_name}"
        return replace(task, probe=f"{PROBES}:take", arguments=part.trial, title=title)

    def read(self, typed: Typed, part: FunctionInPythonPart) -> Answer:
        """Checks that the source parses. It has not been run, so there is nothing to judge."""
        parse_source(typed if isinstance(typed, str) else "\n".join(typed))
        return Answer("")

    def judge(self, reading: Answer, part: FunctionInPythonPart, work: StudentWork) -> Judgement:
        judgement = super().judge(reading, part, work)
        if judgement.verdict not in WRONG:
            return judgement
        cases, faults = part.step.cases, part.faults(reading.value, part.value(part.right))
        if isinstance(reading.value, list) and len(reading.value) != len(cases):
            raise Undecided(f"the cases have changed, and {RUN_AGAIN}")
        shown = next((f"{case.call.strip()} {fault}" for case, fault in faults if not case.hidden), "")
        passed = f"{len(cases) - len(faults)} of the {len(cases)} calls gave what is asked."
        judgement.share = 1 - float(
            sum(case.points for case, _ in faults) / sum(case.points for case in cases)
        )
        if judgement.mistake:
            judgement.message = f"{judgement.message} {passed} {shown}".strip()
        else:
            judgement.verdict = Verdict.PARTIAL if judgement.share else Verdict.INCORRECT
            judgement.message = f"{passed} {shown or 'A call that is not shown did not.'}"
        return judgement


MARKER = FunctionInPythonMarker()
