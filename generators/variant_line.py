"""Builds the line of JSON that `show` and `key` print for a variant and its answers."""

from dataclasses import asdict
from typing import Any

from workings.generators.handouts.sheet import Question
from workings.solutions.parts import Part


def variant_line(
    question: Question, with_solution: bool = False, with_ranges: bool = False
) -> dict[str, Any]:
    key = question.key
    parts = {part.name: _part(part, question.variable(part)) for part in question.parts}
    line = {
        "problem": key.problem.id,
        "title": question.title,
        "statement": question.statement,
        "givens": key.variant.givens,
        "parts": parts,
    }
    for name in key.graph.asked.keys() & key.graph.calculations.keys() if with_ranges else ():
        parts[name]["ranges"] = [[[each.low, each.high] for each in answer] for answer in key.accepted(name)]
    if key.graph.files or key.setup:
        line |= {"files": list(key.graph.files), "setup": key.setup}
    if key.variant.shared:
        line["shared"] = key.variant.shared
    return line | ({"solution": asdict(question.solution)} if with_solution else {})


def _part(part: Part, variable: str) -> dict[str, Any]:
    fields = {"kind": part.kind, "variable": variable, "places": None, "answer": part.answer}
    return fields | {"points": part.points, "ask": part.ask} | part.details
