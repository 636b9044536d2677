"""Judges a figure by its kind, its data and its details, or leaves it for a person."""

from contextlib import suppress
from dataclasses import replace

from workings.autograder.data_values.encoding import encode
from workings.autograder.diagnosis.mistake_messages import explain_mistakes
from workings.autograder.kinds.judgements import correct, follows_through, for_a_person
from workings.autograder.kinds.plot.comparing import Match
from workings.autograder.kinds.plot.description import Plot
from workings.autograder.kinds.plot.part import PROBES, PlotPart
from workings.autograder.kinds.python.code_marker import Answer, CodeMarker
from workings.autograder.kinds.python.recipes import Recipe
from workings.autograder.marking.computed_answers import Computed
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement, Verdict
from workings.autograder.pictures import fingerprint, is_picture
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.python_source import parse_source
from workings.autograder.reading.typed_text import Typed, as_one_text
from workings.autograder.sandbox.protocol import Task
from workings.solutions.formulas.trees import Undecided
from workings.solutions.language.quantity import Undefined

# What the right kind and data earn, where a detail that was asked for is lacking.
_WITHOUT_DETAILS = 0.5
_FOUND = {
    Verdict.CORRECT: "It has the model's kind and data, and the details that are checked.",
    Verdict.FOLLOW_THROUGH: "It is right for the student's own earlier answer, which is not the model's.",
}


def _plot(reading: Answer) -> Plot:
    plot = Plot.read(reading.value)
    if plot.picture and not is_picture(plot.picture):
        raise Unreadable("Its figure arrived damaged.")
    return plot.model_copy(update={"fingerprint": fingerprint([plot.picture])}) if plot.picture else plot


class PlotMarker(CodeMarker[PlotPart]):
    source_name = "the code that draws it"

    def probe(self, task: Task, part: PlotPart, is_quoted: bool) -> Task:
        title = "Your code" if is_quoted else "Drawing your plot"
        return replace(task, probe=f"{PROBES}:take", arguments={"is_quoted": is_quoted}, title=title)

    def read(self, typed: Typed, part: PlotPart) -> Answer:
        """Checks that the source parses. It has not been run, so there is nothing to judge."""
        parse_source(as_one_text(typed).replace("%matplotlib", "#"))
        return Answer("")

    def to_store(self, answer: Computed, part: PlotPart) -> Computed:
        try:
            plot = _plot(Answer(answer.data))
        except Unreadable as why:
            return replace(answer, data="", failure=str(why))
        data = encode(plot.model_dump(exclude={"picture"}, exclude_defaults=True))
        return replace(answer, data=data, pictures=[plot.picture] if plot.picture else [])

    def fits(self, reading: Answer, expected: Recipe, part: PlotPart) -> bool:
        try:
            return part.compared(_plot(reading), expected)[0].match is Match.SAME
        except Undefined:
            return False

    def judge(self, reading: Answer, part: PlotPart, work: StudentWork) -> Judgement:
        if not reading.data:
            return super().judge(reading, part, work)
        plot = _plot(reading)
        try:
            checked = self._checked(reading, plot, part, work)
        except Undefined as cause:
            raise Undecided(f"its key has no value, as {cause}") from None
        # The fingerprint ties a person's mark to the figure that they saw.
        read_as = f"{plot.in_brief}, figure {plot.fingerprint}"
        if not part.step.rubric:
            return replace(checked, read_as=read_as)
        found = _FOUND.get(checked.verdict, checked.message.removesuffix(" A person will mark it."))
        return replace(for_a_person(), read_as=read_as, accepted=found)

    def _checked(self, reading: Answer, plot: Plot, part: PlotPart, work: StudentWork) -> Judgement:
        findings = [part.compared(plot, part.right)]
        if findings[0][0].match is not Match.SAME and part.name in work.diverged:
            with suppress(Undefined):
                findings.append(part.compared(plot, part.expected(work.values)))
        # Of two that are as good, the one from the student's own work says more.
        finding, lacking = min(reversed(findings), key=lambda each: each[0].match)
        if finding.match is Match.SAME:
            if lacking:
                return self._without_details(lacking, part)
            return correct() if len(findings) == 1 else follows_through()
        if mistake := self._declared_mistake(reading, part, work):
            return mistake
        if finding.match is Match.UNSURE:
            return Judgement(
                Verdict.NEEDS_REVIEW, " ".join([finding.says, *lacking, "A person will mark it."])
            )
        return Judgement(Verdict.INCORRECT, f"This is not right. {finding.says}")

    def _without_details(self, lacking: list[str], part: PlotPart) -> Judgement:
        own = {name: each for name, each in part.mistaken() if part.name in part.key.mistakes[name]}
        part.python.fetch(own.values(), in_full=True)
        for name, recipe in own.items():
            with suppress(Undefined):
                finding, faults = part.compared(part.plot(recipe), part.right)
                if finding.match is Match.SAME and faults == lacking:
                    says = explain_mistakes(part.key, [name])
                    return Judgement(Verdict.MISTAKE, says, mistake=name, share=_WITHOUT_DETAILS)
        says = " ".join(["The kind of plot and its data are right.", *lacking])
        return Judgement(Verdict.PARTIAL, says, share=_WITHOUT_DETAILS)


MARKER = PlotMarker()
