"""Reads and judges a working."""

from contextlib import suppress
from dataclasses import replace
from math import isclose

from workings.autograder.diagnosis.mistake_messages import explain_mistakes
from workings.autograder.kinds.algebraic.marker import too_rough
from workings.autograder.kinds.judgements import correct, follows_through
from workings.autograder.kinds.marker import Marker
from workings.autograder.kinds.working.following.explanations import GAINED
from workings.autograder.kinds.working.following.findings import Findings
from workings.autograder.kinds.working.part import WorkingPart
from workings.autograder.kinds.working.scoring import shares_for
from workings.autograder.kinds.working.tasks import Task
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement, Verdict
from workings.autograder.reading.lines.reader import read_lines
from workings.autograder.reading.lines.statements import Lines, Role, as_typed
from workings.autograder.reading.typed_text import Typed
from workings.solutions.definition.step import Step
from workings.solutions.formulas.trees import Undecided, as_rounded, rounded_in
from workings.solutions.language.expression import names_in
from workings.solutions.language.quantity import Quantity, Undefined
from workings.solutions.language.shapes import flat, is_of_numbers


class WorkingMarker(Marker[WorkingPart, Lines]):
    def read(self, typed: Typed, part: WorkingPart) -> Lines:
        text = typed if isinstance(typed, str) else "\n".join(typed)
        return read_lines(text, part.subject, part.variables[0], part.log_base)

    def shown(self, reading: Lines, part: WorkingPart) -> list[str]:
        return ["; ".join(filter(None, (line.text for line in reading.lines)))]

    def python_value(self, text: str, step: Step | None) -> object:
        return text

    def judge(self, reading: Lines, part: WorkingPart, work: StudentWork) -> Judgement:
        if line := reading.unreadable:
            return Judgement(Verdict.UNREADABLE, reading.fault, line=line.number)
        tasks = [part.task]
        with suppress(Undefined):
            if work.diverged and (own := part.expected(work.values)).start != part.task.start:
                tasks.append(own)
        best = None
        for task in tasks:
            for lines in filter(None, (reading, reading.other)):
                findings = task.follow(lines.statements)
                judgement = self._judged(findings, task, part, work)
                judgement.read_as = self.shown(lines, part)[0]
                if not best or _standing(judgement) > _standing(best[0]):
                    best = judgement, findings, task
                if findings.is_right:
                    self._go_on_from(judgement, findings, task, part, work)
                    return judgement
        assert best
        self._go_on_from(*best, part, work)
        return best[0]

    def _judged(self, findings: Findings, task: Task, part: WorkingPart, work: StudentWork) -> Judgement:
        if findings.is_right:
            if task is part.task:
                return correct()
            return follows_through()
        if findings.is_finished and not findings.faults:
            return too_rough(part)
        declared = self._declared_mistakes(findings, part, work) if findings.faults else []
        if declared:
            findings.faults[0] = replace(findings.faults[0], is_a_slip=True, mistake=declared[0])
        earned, total = shares_for(findings, task)
        sentences = _sentences_about(
            findings, task, explain_mistakes(part.key, declared) if declared else "", earned > 0
        )
        sentences += [f"That earns {earned} of the {total} shares of the marks."] if earned else []
        first = findings.faults[0] if findings.faults else None
        mistake = first.mistake if first else None
        return Judgement(
            Verdict.MISTAKE if mistake else Verdict.PARTIAL if earned else Verdict.INCORRECT,
            " ".join(sentences),
            mistake=mistake,
            share=earned / total,
            accepted=f"{as_typed(task.model[-1])} (line {first.statement.line} loses {first.lost})"
            if first and first.lost
            else "",
            line=first.statement.line if first else None,
        )

    def _declared_mistakes(self, findings: Findings, part: WorkingPart, work: StudentWork) -> list[str]:
        """Those that give the first faulty line, or the answer that the working comes to."""
        wrong = [each for each in part.mistaken() if not work.ruling_out(each[0])]
        for mistake, changes in part.key.mistakes.items() if work.diverged else ():
            if part.name in changes:
                with suppress(Undefined):
                    wrong.append((mistake, part.expected(work.values, changes[part.name])))
        lines = [
            findings.faults[0].statement.tree,
            *([findings.outcome] if findings.outcome and not findings.faults[1:] else []),
        ]
        made = []
        for mistake, task in wrong:
            with suppress(Undecided, Undefined):
                if any(map(task.is_met_by, lines)) and not part.task.is_met_by(task.start):
                    made.append(mistake)
        return sorted(dict.fromkeys(made), key=lambda each: part.name not in part.key.mistakes[each])

    def _go_on_from(
        self, judgement: Judgement, findings: Findings, task: Task, part: WorkingPart, work: StudentWork
    ) -> None:
        """Records what the working comes to, for the later steps that use it."""
        if not findings.faults:
            if task is part.task and part.name in work.diverged:
                work.rejoin(part.name)
            if task is part.task:
                _allow_for_rounding(findings, part, work)
            return
        work.adopt(part.name, None)
        with suppress(Undecided, Undefined):
            if findings.outcome:
                own = replace(
                    task,
                    start=as_rounded(findings.outcome, task.decimals)
                    if rounded_in(task.start)
                    else findings.outcome,
                )
                value = part.key.as_written(own.value)
                # A bare 0 or 1, or a constant for an expression, would make the later steps trivial.
                is_trivial = (
                    value.value in (0, 1, -1)
                    if isinstance(value, Quantity)
                    else not names_in(findings.outcome) & part.step.own_names
                )
                if judgement.credit or judgement.mistake or not is_trivial:
                    work.adopt(part.name, value)


def _allow_for_rounding(findings: Findings, part: WorkingPart, work: StudentWork) -> None:
    """A student who rounds a right solution may go on from the rounded number."""
    right = part.key.values[part.name]
    if not findings.is_finished or not is_of_numbers(right):
        return
    with suppress(Undecided, Undefined):
        own = replace(part.task, start=findings.stages[-1].statement.tree).value
        pairs = list(zip(flat(own), flat(right), strict=False))
        if len(flat(own)) == len(flat(right)) and not all(
            isclose(one.value, other.value) for one, other in pairs
        ):
            work.adopt(part.name, own)
            work.has_chosen = True


def _standing(judgement: Judgement) -> tuple[float, int]:
    """Of two that earn the same, the one whose first fault comes later fits the working better."""
    return judgement.credit, judgement.line or 10**6


def _sentences_about(findings: Findings, task: Task, advice: str, is_credited: bool) -> list[str]:
    if not findings.faults:
        if len(findings.stages) == 1:
            return ["There is no step here yet."]
        opening = (
            "Every line follows, but the working is not finished."
            if is_credited
            else "This gets no further than the question."
        )
        return [f"{opening} Go on until {task.goal}."]
    first, *others = findings.faults
    verb = "rejecting " if first.statement.role is Role.REJECTION else ""
    sentences = [f"Line {first.statement.line}, {verb}{as_typed(first.statement.tree)}, {first.says}", advice]
    if later := sorted({each.statement.line for each in others} - {first.statement.line}):
        sentences.append(
            f"There is another slip in line {later[0]}."
            if len(later) == 1
            else f"There are more slips in lines {', '.join(map(str, later))}."
        )
    elif (
        is_credited
        and not others
        and first.mistake != GAINED
        and findings.stages[-1].statement.line > first.statement.line
    ):
        sentences.append("The later lines follow from your own.")
    if is_credited and not findings.is_finished:
        sentences.append("The working is not finished.")
    return list(filter(None, sentences))


MARKER = WorkingMarker()
