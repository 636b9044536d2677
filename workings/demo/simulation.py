"""Simulated students for the demo. They use the problems' own formulas, so they are no test of marking."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Any

from workings.demo.misconceptions import Misconception
from workings.generators.dice import Dice
from workings.generators.handouts.sheet import Question, Sheet
from workings.solutions.key import Key
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import Call, names_in, parse, walk
from workings.solutions.language.printing import as_text
from workings.solutions.language.quantity import Undefined, Value, exactly
from workings.solutions.language.shapes import flat, reshaped
from workings.solutions.parts import Part
from workings.solutions.rendering.filled_text import show
from workings.solutions.rendering.markup import as_plain

_IN_NUMPY = {"+", "-", "*", "/", "^", "negate", "exp", "log2", "log10", "sqrt", "sum", "cumsum", "ceil"}


class Habit(StrEnum):
    CAREFUL = "careful"
    ROUNDS = "rounds each step"
    CUTS_OFF = "cuts off each step"
    SLIPS = "slips now and then"
    STRUGGLES = "struggles"
    CODES = "uses numpy"


# Out of ten problems, how many go wrong.
_SLIP_RATE = {Habit.SLIPS: 3, Habit.STRUGGLES: 7}
# Out of ten students with those habits, how many share each of the class's misconceptions.
_MISCONCEPTION_RATE = 8


def fill(
    handout: str, sheet: Sheet, habit: Habit, dice: Dice, shared: Sequence[Misconception] = ()
) -> dict[str, Any]:
    """The handout as a notebook, with its answer lines filled in."""
    notebook: dict[str, Any] = json.loads(handout)
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    for question in sheet.questions:
        cell = cells[f"q{question.number}-answers"]
        source = "".join(cell["source"])
        for variable, text in _lines(question, habit, dice, shared):
            source = re.sub(rf"(?m)^{variable} = .*$", text.replace("\\", r"\\"), source)
        cell["source"] = source.splitlines(keepends=True)
    return notebook


def typed_answers(
    sheet: Sheet, habit: Habit, dice: Dice, shared: Sequence[Misconception] = ()
) -> dict[str, str]:
    """As they are typed in a page or written on paper, by each answer's name."""
    return {
        question.variable(part): text
        for question in sheet.questions
        for part, text in _answers(question, habit, dice, shared)
    }


def _lines(
    question: Question, habit: Habit, dice: Dice, shared: Sequence[Misconception]
) -> Iterator[tuple[str, str]]:
    typed_already: set[str] = set()
    for part, text in _answers(question, habit, dice, shared):
        variable, step = question.variable(part), question.key.graph.calculations.get(part.name)
        if habit is Habit.CODES and (code := _as_code(question, part)):
            yield variable, "\n".join(line for line in code if line not in typed_already)
            typed_already.update(code)
        elif step and not step.unit_required:
            yield variable, f"{variable} = {text}"
        elif part.starter:
            [name] = re.findall(r"def (\w+)", part.starter)
            yield variable, f"{text}\n\n{variable} = {name}"
        elif part.is_prose:
            yield variable, f'{variable} = """{text} """'
        else:
            yield variable, f'{variable} = "{text}"'


def _answers(
    question: Question, habit: Habit, dice: Dice, shared: Sequence[Misconception]
) -> Iterator[tuple[Part, str]]:
    slips = dice.below(10) < _SLIP_RATE.get(habit, 0)
    if slips and habit is Habit.STRUGGLES and not dice.below(5):
        return
    key = question.key
    changes: Mapping[str, str] = key.mistakes[dice.pick(list(key.mistakes))] if slips and key.mistakes else {}
    for each in shared:
        if each.problem == key.problem.id and habit in _SLIP_RATE and dice.below(10) < _MISCONCEPTION_RATE:
            changes = {each.step: each.formula}
    written = _work(key, changes, habit)
    for part in question.parts:
        if part.name in written:
            step, number = key.graph.calculations[part.name], written[part.name]
            yield part, f"{number} {step.unit}" if step.unit_required else number
        elif part.starter:
            yield part, part.shown_answer
        elif part.is_prose:
            model = as_plain(part.shown_answer)
            yield part, model.split(". ")[0] if slips else model
        elif not (part.ranges and changes):
            guesses = slips and part.self_check.get("use") == "one"
            yield part, dice.pick(list(part.letters)) if guesses else part.shown_answer


def _work(key: Key, changes: Mapping[str, str], habit: Habit) -> dict[str, str]:
    """Each step as the student writes it. All but the careful students go on from their rounded values."""
    values = {name: _sharp(value) for name, value in key.givens.values.items()}
    written = {}
    for name, step in key.graph.calculations.items():
        try:
            values[name] = calculate(step.formula, values)
            if name in changes:
                values[name] = calculate(changes[name], values)
        except Undefined:
            values.pop(name, None)
            continue
        numbers = [Decimal(f"{float(each.value):.14g}") for each in flat(values[name])]
        way = ROUND_DOWN if habit is Habit.CUTS_OFF else ROUND_HALF_UP
        shown = [
            each.quantize(Decimal(1).scaleb(-key.precision(name).places_at(float(each))), way)
            for each in numbers
        ]
        rounded = reshaped((exactly(Fraction(each)) for each in shown), values[name])
        text = show(rounded, key.precision(name).show) if isinstance(rounded, tuple) else str(shown[0])
        written[name] = f"[{text}]" if type(rounded) is tuple else text
        if habit is not Habit.CAREFUL:
            values[name] = rounded
    return written


def _sharp(value: Value) -> Value:
    if isinstance(value, tuple):
        return tuple(map(_sharp, value))
    return value if isinstance(value, str) else exactly(value.value)


def _as_code(question: Question, part: Part) -> list[str]:
    """Lines of Python for this part, from the givens up, if numpy has all that it needs."""
    key = question.key
    step = key.graph.calculations.get(part.name)
    if not step or step.plain or step.unit_required or step.figures:
        return []
    lines, needed = [], {part.name}
    for name, earlier in reversed(key.graph.calculations.items()):
        if name in needed:
            tree = parse(earlier.formula)
            if any(isinstance(node, Call) and node.function not in _IN_NUMPY for node in walk(tree)):
                return []
            needed |= names_in(tree)
            lines.append(f"{name} = " + re.sub(r"\b(\w+)\(", r"np.\1(", as_text(tree)).replace("^", " ** "))
    if needed - key.graph.calculations.keys() - key.variant.givens.keys():
        return []
    givens = [f"{name} = np.array({datum})" for name, datum in key.variant.givens.items() if name in needed]
    return ["import numpy as np", *givens, *reversed(lines), f"{question.variable(part)} = {part.name}"]
