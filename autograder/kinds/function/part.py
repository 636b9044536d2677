"""The question, key and worked solution for a Python function."""

from typing import Any, Self

from workings.autograder.kinds.function.fields import HOW_TO_ANSWER, PythonFunction
from workings.autograder.kinds.function.inputs import key_at
from workings.autograder.kinds.function.model_answer import NoPython, as_function
from workings.errors import DefinitionError
from workings.solutions.definition.yaml_source import Source
from workings.solutions.explaining.clues import Clues
from workings.solutions.explaining.wording import in_a_list, quoted_ask
from workings.solutions.language.quantity import Undefined
from workings.solutions.name_checker import Checker, Names
from workings.solutions.parts import BasePart, Unfair, Worked
from workings.solutions.worked_arithmetic import Working


class FunctionPart(BasePart[PythonFunction]):
    kind = "function"
    control = "code"
    needs_room = False
    # Mistakes are declared at the steps that the function works through, and not at the function.
    takes_mistakes = False
    shows_earlier_mistakes = False
    quoting = HOW_TO_ANSWER

    @classmethod
    def check(cls, step: PythonFunction, checker: Checker, names: Names) -> None:
        inputs = [Source(name, step.function.where) for name in step.inputs]
        checker.expressions(inputs, {name.partition(".")[0] for name in names.givens})
        checker.expressions([step.returns], names.earlier - names.givens)
        checker.texts([step.model], names.everything)

    @property
    def form(self) -> str:
        takes_lists = any(isinstance(self.key.variant.givens.get(name), list) for name in self.step.inputs)
        lists = f", given {'numpy arrays' if self.step.arrays else 'Python lists'}" if takes_lists else ""
        return f"a Python function {self.step.signature}{lists}"

    @property
    def starter(self) -> str:
        return f"def {self.step.signature}:\n    ..."

    @property
    def answer(self) -> str:
        step = self.step
        if step.model:
            return str(self.key.everything.fill(step.model))
        try:
            return as_function(self.key, step.signature, step.inputs, step.returns)
        except NoPython as function:
            message = f"`{function}` cannot be written in Python for you. Add `model:` with a model answer."
            raise DefinitionError(step.function.where, message) from None

    @property
    def details(self) -> dict[str, Any]:
        return {"function": self.step.function_name, "inputs": self.step.inputs}

    @property
    def latitude(self) -> str:
        return "any function that returns the same values"

    def worked(self, working: Working) -> Worked:
        return Worked([], "", code=self.answer)

    def needs(self, clues: Clues) -> str:
        inputs = in_a_list(f"`{each}`" for each in self.step.inputs)
        return (
            f"Work only from {inputs}, as the function will be called with other numbers than this "
            "question's."
        )

    def hints(self, clues: Clues) -> list[str]:
        graph, returns = self.key.graph, str(self.step.returns)
        steps = [*graph.behind[returns], returns]
        plan = [
            quoted_ask(self.key, each) if each in graph.asked else f"“{said}”"
            for each in steps
            if (said := clues.instruction(each)) or each in graph.asked
        ]
        ending = "End with `return`, as a value that is only printed is lost."
        if not plan:
            return [
                clues.rule(clues.tree(graph.sources[returns])),
                f"Do the calculation once by hand, and write a line of Python for each step. {ending}",
            ]
        repeat = (
            f"Write a line of Python for each step that you did by hand: {', then '.join(plan)}. {ending}"
        )
        test = (
            "To test it, call it with this question's numbers. It should return "
            f"{clues.wording.answer_to(returns)}."
        )
        return [repeat, test if returns in graph.asked else ""]

    def unfairness(self) -> Unfair | None:
        step, graph = self.step, self.key.graph
        if not set(step.inputs) <= set(self.key.variant.givens):
            return Unfair(step.function.where, "an input is not the problem's own given", "Make it one.")
        if step.returns not in graph.calculations:
            return Unfair(step.returns.where, f"`{step.returns}` is no calculation", "Name a step with `is`.")
        # Writing the model answer raises if it cannot be done, so the author finds out before any student
        # does.
        self.answer  # noqa: B018
        return None

    def verify_thoroughly(self) -> None:
        """Each case must have a right answer, or marking would silently leave it out."""
        for inputs in self.step.fixed_inputs:
            try:
                key_at(self.key, inputs)
            except Undefined as cause:
                message = f"with the case {inputs}, {cause}. Correct the case."
                raise DefinitionError(self.step.function.where, message) from None

    def misfit(self, issued: Self) -> str:
        same = (self.step.signature, self.step.arrays) == (issued.step.signature, issued.step.arrays)
        return "" if same else f"`{self.name}` now asks for another function"


PART = FunctionPart
