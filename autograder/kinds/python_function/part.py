"""The question, key and worked solution for a function with a model in Python."""

import re
from typing import Any, Self

from workings.autograder.data_values.comparing import difference
from workings.autograder.data_values.decoding import Plain
from workings.autograder.data_values.describing import in_brief
from workings.autograder.kinds.function.fields import HOW_TO_ANSWER
from workings.autograder.kinds.python.code_part import CodePart
from workings.autograder.kinds.python.recipes import Recipe
from workings.autograder.kinds.python_function.fields import Case, FunctionInPython
from workings.errors import DefinitionError
from workings.solutions.definition.yaml_source import Source
from workings.solutions.explaining.clues import Clues
from workings.solutions.language.evaluate import Values
from workings.solutions.name_checker import Checker, Names
from workings.solutions.parts import Unfair, Worked
from workings.solutions.python_names import names_read
from workings.solutions.worked_arithmetic import Working

PROBES = "workings.autograder.kinds.python_function.probes"


class FunctionInPythonPart(CodePart[FunctionInPython]):
    kind = "python_function"
    control = "code"
    quoting = HOW_TO_ANSWER

    @classmethod
    def check(cls, step: FunctionInPython, checker: Checker, names: Names) -> None:
        super().check(step, checker, names)
        # The calls are run beside a student's code, so they must not need any step's Python.
        for case in step.cases:
            checker.python(case.call, {*names.givens, step.function_name})

    @classmethod
    def check_change(cls, change: Source, checker: Checker, names: set[str]) -> None:
        signatures = (each.function for each in checker.steps.values() if isinstance(each, FunctionInPython))
        checker.python(change, {*names, *(word for each in signatures for word in re.findall(r"\w+", each))})

    @property
    def trial(self) -> dict[str, Any]:
        """The arguments of `probes.outcomes`, which hold nothing that a student could not be shown."""
        calls = [str(each.call) for each in self.step.cases]
        used = {name for each in calls for name in names_read(each)}
        givens = {name: datum for name, datum in self.key.variant.givens.items() if name in used}
        return {"name": self.step.function_name, "setup": self.key.setup, "givens": givens, "calls": calls}

    def expected(self, values: Values, change: Source | None = None) -> Recipe:
        code = f"from {PROBES} import outcomes\noutcomes(function, **{self.trial!r})"
        return self.python.recipe(code, values, function=super().expected(values, change))

    def faults(self, theirs: Plain, ours: Plain) -> list[tuple[Case, str]]:
        """Each case that fails, with what the call did."""
        if (
            not isinstance(theirs, list)
            or len(theirs) != len(ours)
            or not all(isinstance(each, dict) for each in theirs)
        ):
            return [(case, "gave no result.") for case in self.step.cases]
        found = zip(self.step.cases, map(self._fault, theirs, ours), strict=True)
        return [(case, fault) for case, fault in found if fault]

    def _fault(self, theirs: dict[str, Any], ours: dict[str, Any]) -> str:
        raised, wanted = theirs.get("raised"), ours.get("raised")
        if isinstance(raised, list) and raised:
            if wanted:
                return (
                    ""
                    if wanted[0] in raised
                    else f"raised {str(raised[0])[:60]}, and should raise {wanted[0]}."
                )
            return f"raised {str(raised[0])[:60]}: {str(theirs.get('message'))[:200]}".rstrip(": .") + "."
        if wanted:
            return f"should raise {wanted[0]}, and did not."
        if "returned" not in theirs:
            return f"returned {str(theirs.get('odd'))[:60]}, which cannot be an answer."
        if theirs["returned"] is None and ours.get("returned") is not None:
            return "returned None. A function must `return` its result, not print it."
        how = difference(theirs["returned"], ours.get("returned"), self.strictness)
        return how and f"returned {in_brief(theirs['returned'])}. {how.replace('This', 'That')}"

    def differs(self, theirs: Plain, ours: Plain) -> str:
        return next((fault for _, fault in self.faults(theirs, ours)), "")

    def unfairness(self) -> Unfair | None:
        unfair = super().unfairness()
        for case, outcome in zip(self.step.cases, self.value(self.right), strict=True):
            raised = outcome.get("raised", [])
            if "odd" in outcome:
                raise DefinitionError(
                    case.call.where, f"the model returns {outcome['odd']}, which cannot be compared."
                )
            if raised and not case.raises:
                message = f"the model raises {raised[0]} ({outcome['message']}). If it should, add `raises:`."
                raise DefinitionError(case.call.where, message)
            if case.raises and raised[:1] != [case.raises]:
                raise DefinitionError(
                    case.raises.where, f"the model does not raise {case.raises}. Correct it."
                )
        return unfair

    @property
    def form(self) -> str:
        return f"a Python function {self.step.function.strip()}"

    @property
    def starter(self) -> str:
        return f"def {self.step.function.strip()}:\n    ..."

    @property
    def answer(self) -> str:
        return self.model

    @property
    def details(self) -> dict[str, Any]:
        return {"function": self.step.function_name}

    @property
    def accepted(self) -> str:
        return "any function that does as the model does. Each case earns its share"

    def worked(self, working: Working) -> Worked:
        return Worked([], "", code=self.step.code.strip())

    def needs(self, clues: Clues) -> str:
        return "Work only from the function's own parameters, as it will be called with other values."

    @property
    def general_hint(self) -> str:
        return "Get one example right outside a function. Then put that inside, and end with `return`."

    def misfit(self, issued: Self) -> str:
        return (
            ""
            if self.step.function == issued.step.function
            else f"`{self.name}` now asks for another function"
        )


PART = FunctionInPythonPart
