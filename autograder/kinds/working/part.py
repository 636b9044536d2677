"""The question, key and worked solution for a working."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from workings.autograder.kinds.algebraic.part import AlgebraicPart, is_condition
from workings.autograder.kinds.working.fields import LineByLine
from workings.autograder.kinds.working.model.undoing import E, as_logarithm, as_power
from workings.autograder.kinds.working.tasks import FORMS, Task, task_for
from workings.autograder.reading.lines.statements import Subject, as_typed
from workings.errors import DefinitionError
from workings.solutions.definition.yaml_source import Source
from workings.solutions.explaining.clues import Clues
from workings.solutions.formulas.binding import bind
from workings.solutions.formulas.conditions import condition_as_latex
from workings.solutions.formulas.trees import Undecided, number, uses
from workings.solutions.language.evaluate import Values
from workings.solutions.language.expression import Node, parse, walk
from workings.solutions.language.library import compiled
from workings.solutions.language.quantity import Undefined, Value
from workings.solutions.language.rounding import DEFAULT_DECIMALS
from workings.solutions.language.tidy_formula import tidy
from workings.solutions.name_checker import Checker, Names
from workings.solutions.parts import Unfair, Worked
from workings.solutions.worked_arithmetic import Working

# The words with which a question asks for a form.
_VERBS = {"expanded": r"\bexpand|\bmultiply out", "factored": r"\bfactor(?:i[sz]e)?\b(?! (?:of|by)\b)"}


class WorkingPart(AlgebraicPart[LineByLine]):
    kind = "working"
    control = "lines"
    needs_room = False
    quoting = ", between the quotes"
    blank = '"""..."""'

    @classmethod
    def check(cls, step: LineByLine, checker: Checker, names: Names) -> None:
        checker.expressions([step.working, *step.model], names.earlier | step.own_names)
        where, is_solving = step.working.where, is_condition(compiled(step.working))
        if len(step.own_names) != 1:
            found = " and ".join(f"`{each}`" for each in sorted(step.own_names)) or "none"
            raise DefinitionError(
                where, f"a working needs one name that is no given or earlier step, and this has {found}."
            )
        if step.form and is_solving:
            raise DefinitionError(where, "`form` is for an expression, and this is to be solved. Remove it.")
        for line in step.model:
            _check_alike(line, step)

    @classmethod
    def value_of(cls, step: LineByLine, source: Source, values: Values) -> Value:
        [variable] = step.own_names
        start = bind(_check_alike(source, step), values, (variable,))
        try:
            return task_for(start, variable, DEFAULT_DECIMALS).value
        except Undecided as cause:
            raise Undefined(str(cause)) from None

    @property
    def source(self) -> Source:
        return self.step.working

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(self.step.own_names)

    @cached_property
    def task(self) -> Task:
        return self.expected(self.key.values)

    def expected(self, values: Values, change: Source | None = None) -> Task:
        start, [variable] = self.bound(values, change), self.variables
        written = () if change else tuple(tidy(self.bound(values, each)) for each in self.step.model)
        return task_for(start, variable, self.key.decimals, written, self.wanted)

    def alike(self, one: Task, other: Task) -> bool:
        return other.is_met_by(one.start)

    @cached_property
    def wanted(self) -> str:
        """One of `FORMS`. A start that is simple already can only be there to be expanded or factored."""
        named = next((form for form, verb in _VERBS.items() if self.says(verb)), None)
        if self.step.form or self.step.model or self.subject is not Subject.EXPRESSION:
            return self.step.form or named or "simplified"
        start, [variable] = self.bound(self.key.values), self.variables
        for form in filter(None, (named, "simplified", "expanded", "factored")):
            with suppress(Undecided, Undefined):
                is_barred = form not in (named, "simplified") and (
                    uses(start, "/") or (form == "factored" and self.says(r"\bsimplif"))
                )
                if not (is_barred or task_for(start, variable, self.key.decimals, (), form).is_done):
                    return form
        return "simplified"

    @property
    def subject(self) -> Subject:
        start = parse(self.source)
        return (
            Subject.EXPRESSION
            if not is_condition(start)
            else Subject.EQUATION
            if uses(start, "==")
            else Subject.INEQUALITY
        )

    @cached_property
    def log_base(self) -> Node:
        """What a student means by a bare log: the start's own base if it has one, and otherwise 10."""
        nodes = list(walk(tidy(self.bound(self.key.values))))
        bases = {found[0] for each in nodes if (found := as_logarithm(each))}
        bases = bases or {found[0] for each in nodes if (found := as_power(each)) and found[0] == E}
        return bases.pop() if len(bases) == 1 else number(10)

    @property
    def form(self) -> str:
        [variable] = self.variables
        if self.subject is Subject.EXPRESSION:
            return f"your working, one step on each line, until it is {FORMS[self.wanted]}"
        return f"your working, one step on each line, until it is solved for {variable}"

    @property
    def self_check(self) -> dict[str, Any]:
        return {"lines": True}

    @cached_property
    def model(self) -> list[Node]:
        with self.settled():
            return self.task.model

    @property
    def answer(self) -> str:
        return "\n".join(map(as_typed, self.model))

    @property
    def shown_answer(self) -> str:
        return as_typed(self.model[-1])

    @property
    def general_hint(self) -> str:
        [variable] = self.variables
        if self.subject is Subject.EXPRESSION:
            return f"Change one thing on each line. Check it by putting {variable} = 2 in both lines."
        if self.subject is Subject.INEQUALITY:
            return "Do the same to every side. Multiplying or dividing by a negative turns the sign round."
        return "Do the same to both sides on each line, and check each answer in the given equation."

    def hints(self, clues: Clues) -> list[str]:
        # A first line that is also the last is the answer, and one made from an earlier step shows that step.
        if len(self.model) < 2 or not self.key.graph.needs[self.name].isdisjoint(self.key.graph.steps):
            return [self.general_hint]
        return [self.general_hint, f"A good first line is ${condition_as_latex(self.model[0])}$."]

    @property
    def latitude(self) -> str:
        return f"any working in which each line follows. A slip costs 1 of {max(len(self.model), 2)} shares"

    def worked(self, working: Working) -> Worked:
        is_solving = self.subject is not Subject.EXPRESSION
        lines = [f"${condition_as_latex(self.task.shown_start)}$"]
        lines += [f"${'' if is_solving else '= '}{condition_as_latex(each)}$" for each in self.model]
        return Worked(lines, f"`{self.shown_answer}`")

    def unfairness(self) -> Unfair | None:
        where = self.source.where
        try:
            if self.task.is_done:
                cure = "Change the givens. If it can be made simpler, give the lines in `model`."
                return Unfair(where, f"`{self.name}` starts from its own answer", cure)
            if self.step.model and not self.task.has_a_right_model:
                cure = "Make each line follow from the one before, and end with the answer."
                return Unfair(
                    self.step.model[0].where, f"the `model` of `{self.name}` is not a right working", cure
                )
        except (Undecided, Undefined) as cause:
            return Unfair(where, f"`{self.name}` cannot be marked, as {cause}", "Correct it.")
        return super().unfairness()

    def verify(self) -> None:
        super().verify()
        with self.settled():
            if not self.task.has_a_right_model:
                message = f"no right working was found for `{self.name}`. Give its lines in `model`."
                raise DefinitionError(self.source.where, message)


def _check_alike(line: Source, step: LineByLine) -> Source:
    """A mistake or a model line is an expression if the start is, and otherwise a condition."""
    if is_condition(compiled(line)) != (is_solving := is_condition(compiled(step.working))):
        needed = "an equation or an inequality" if is_solving else "an expression"
        raise DefinitionError(line.where, f"`{line}` must be {needed}, as the start of its working is.")
    return line


PART = WorkingPart
