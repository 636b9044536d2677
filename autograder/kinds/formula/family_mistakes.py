"""Names what is wrong with a general solution."""

from workings.autograder.kinds.formula.part import FormulaPart
from workings.autograder.kinds.judgements import slip
from workings.autograder.marking.results import Judgement
from workings.solutions.formulas.families import is_same_family, is_within, members_held
from workings.solutions.formulas.trees import ZERO, call, constants_in
from workings.solutions.language.expression import Node, substitute

_MESSAGES = {
    "too_few_constants": (
        "These are solutions, but not all of them: there are too few independent constants. Two that can be "
        "merged into one count as one."
    ),
    "restricted_constant": (
        "These are solutions, but some are left out. A constant stands where it cannot give every value, as "
        "e^C is never negative."
    ),
    "constant_on_particular": "A particular solution is fixed, so it takes no arbitrary constant.",
    "too_many_constants": "There are too many arbitrary constants, so not all that this gives is a solution.",
    "missing_particular": "This solves the homogeneous equation only. Add a particular solution.",
    "wrong_particular": "The terms with arbitrary constants are right. Check the rest by substituting it.",
}


def mistake_in(reading: Node, expected: Node, part: FormulaPart) -> Judgement | None:
    name = _name(*part.comparable(reading, expected), part)
    return slip(name, _MESSAGES[name]) if name else None


def _name(theirs: Node, ours: Node, part: FormulaPart) -> str:
    letters, count = part.letters_and_spans, part.independent_constants(theirs)
    needed = max(part.independent_constants(ours), len(part.step.constants))
    if count < needed:
        return "too_few_constants" if is_within(theirs, ours, letters) else ""
    homogeneous = _homogeneous(ours, part)
    is_forced = not is_within(homogeneous, ours, letters)
    if count > needed:
        if not is_within(ours, theirs, letters):
            return ""
        is_scaled = is_forced and is_within(homogeneous, theirs, letters)
        return "constant_on_particular" if is_scaled else "too_many_constants"
    if is_within(theirs, ours, letters) and any(members_held(ours, theirs, letters)):
        return "restricted_constant"
    if is_forced and is_same_family(theirs, homogeneous, letters):
        return "missing_particular"
    return "wrong_particular" if is_same_family(_homogeneous(theirs, part), homogeneous, letters) else ""


def _homogeneous(tree: Node, part: FormulaPart) -> Node:
    """The family, less the member whose constants are all 0."""
    return call("-", tree, substitute(tree, dict.fromkeys(constants_in(tree, part.variables), ZERO)))
