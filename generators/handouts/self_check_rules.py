"""Describes each answer to a handout's self-check: its length, its letters and its sanity rules."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from workings.generators.handouts.sheet import Question, Sheet
from workings.solutions import sanity
from workings.solutions.definition.calculation import Calculation
from workings.solutions.language.expression import Call, Node, Number
from workings.solutions.language.quantity import as_float
from workings.solutions.parts import Part
from workings.solutions.ranges.allowance import WIDE
from workings.solutions.rendering.markup import as_plain

Form = dict[str, Any]
_Digits = tuple[str, ...]
# A test of the checker, its limits, and its wording.
_Described = tuple[str, list[Any], str]

# Widths are certified as a share of the key, but the self-check has only the student's number, so it allows a
# tenth more.
_MARGIN = 1.1
_LETTERS_ALONE = re.compile(r"(?:.*=)?\W*[a-z](?:\W+[a-z])*\W*", re.IGNORECASE | re.DOTALL)


def forms_of(sheet: Sheet) -> dict[int, list[Form]]:
    """The description of each answer, by the number of its problem."""
    answers = {each.number: list(_numeric_answers(each)) for each in sheet.questions}
    # A rule must not reveal another problem's answer. Whole numbers are exempt, as they match by chance.
    everywhere = {answer for own in answers.values() for answer in own if "." in "".join(answer)}
    forms = {}
    for question in sheet.questions:
        own = answers[question.number]
        withheld = {*everywhere, *own, *((entry,) for answer in own for entry in answer)}
        forms[question.number] = [
            {"name": question.variable(part), **_details(part, withheld)} for part in question.parts
        ]
    return forms


def _digits(numbers: sanity.Numbers) -> _Digits:
    return tuple([f"{each:.4g}" for each in numbers])


def _numeric_answers(question: Question) -> Iterator[_Digits]:
    for part in question.parts:
        for answer in part.ranges[:1]:
            yield _digits([as_float(each.value) for each in answer])


def _details(part: Part, withheld: set[_Digits]) -> Form:
    # An option may be named by its text, and a text such as "k" would pass for a letter.
    if part.letters and any(_LETTERS_ALONE.fullmatch(as_plain(each)) for each in part.options.values()):
        return {}
    form = part.self_check
    if "numeric" in form and (rules := list(_rules(part, part.step, withheld))):
        form |= {"rules": rules, "slack": _slack(part, part.step)}
    return form


def _rules(part: Part, step: Calculation, withheld: set[_Digits]) -> Iterator[_Described]:
    """The part's sanity rules, less any whose argument would reveal an answer."""
    rules, is_list = part.rules, isinstance(part.key.values[part.name], tuple)
    arguments = [argument for text in step.sanity for _, argument in sanity.declared(text)]
    implied: list[Node | None] = [None] * (len(rules) - len(arguments))
    for rule, argument in zip(rules, implied + arguments, strict=True):
        if _is_constant(argument) or _digits(rule.argument) not in withheld:
            yield _described(rule, is_list)


@lru_cache(maxsize=256)
def _described(rule: sanity.Rule, is_list: bool) -> _Described:
    return *as_test(rule), rule.wording(is_list)


def _is_constant(argument: Node | None) -> bool:
    match argument:
        case None | Number() | Call("negate", (Number(),)):
            return True
    return False


def as_test(rule: sanity.Rule) -> tuple[str, list[Any]]:
    """The rule as one of the five tests in `self_check.obeys`, with its limits."""
    given = list(rule.argument)
    tests: dict[str, tuple[str, list[Any]]] = {
        "probability": ("between", [0, 1]),
        "at_least": ("between", [*given[:1], "inf"]),
        "at_most": ("between", ["-inf", *given[:1]]),
        "sums_to_one": ("total", [1]),
        "sums_to": ("total", given),
        "whole": ("whole", []),
        "signed_like": ("signs", given),
        "rising": ("ranks", []),
        "ranked_like": ("ranks", given),
    }
    return tests[rule.name]


def _slack(part: Part, step: Calculation) -> tuple[float, float]:
    """How far an accepted entry may lie from the key, as an amount or as a share of itself.

    These are the limits that every variant is certified to. Its own ranges would hint at its answers.
    """
    precision = part.key.precision(part.name)
    if step.tolerance:
        share = float(step.tolerance.relative)
        return float(step.tolerance.absolute), share / (1 - share)
    if step.places == 0:
        return 0, 0
    widest = WIDE.units * precision.unit_at(1)
    if precision.significant:
        return 0, round(_MARGIN * min(max(widest, WIDE.share), 0.5), 3)
    return float(f"{widest:.1g}"), round(_MARGIN * WIDE.share, 3)
