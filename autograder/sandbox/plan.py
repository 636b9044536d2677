"""Turns a notebook into the tasks that a worker carries out."""

import ast
from contextlib import suppress

from workings.autograder.kinds.function.inputs import draw_inputs
from workings.autograder.notebooks.answers import Found
from workings.autograder.notebooks.python import parse_expression
from workings.autograder.notebooks.script import Entry
from workings.autograder.notebooks.slots import Slot
from workings.autograder.notebooks.values import with_python_signs
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.sandbox.protocol import Task


def plan(found: Found) -> list[Task]:
    """The tasks for every statement up to the last answer that is code.

    Each answer is read as its cell ends.
    """
    last_cell = max(found.cells.values())
    tasks = [_task(entry) for entry in found.script if entry.cell <= last_cell]
    tasks += [Task(cell, take=name) for name, cell in found.cells.items() if name not in found.functions]
    # Calls come last in their cells, as a call can change the notebook's variables.
    tasks += [_calls(slot, found.cells[name]) for name, slot in found.functions.items()]
    return sorted(tasks, key=lambda task: task.cell)


def _calls(slot: Slot, cell: int) -> Task:
    step = slot.function
    assert step and slot.origin
    inputs = draw_inputs(slot.origin, step)
    return Task(cell, take=slot.variable, calls=inputs, function=step.function_name, as_arrays=step.arrays)


def _task(entry: Entry) -> Task:
    statement, slot = entry.statement, entry.statement.slot
    task = Task(entry.cell, statement.line, statement.source, changes=sorted(entry.changes))
    if slot and not slot.is_prose and not slot.function:
        task.source = with_python_signs(task.source)
    if slot and entry.is_written:
        with suppress(Unreadable):
            task.value = _python_value(statement.value, slot, statement.is_quoted)
        if isinstance(task.value, complex):
            # JSON cannot carry a complex number, so it is sent as source.
            task.source, task.value = f"{slot.variable} = {task.value}", None
    return task


def _python_value(text: str, slot: Slot, is_quoted: bool) -> object:
    """The value that later code should see, or None to let Python have the line."""
    if (python_value := slot.marker.python_value(text, slot.step)) is not None:
        return python_value
    if is_quoted:
        return text
    if slot.marker.own_names(frozenset(), slot.step) is not None:
        return None
    tree = parse_expression(text)
    is_literal = tree and not any(isinstance(node, ast.Name) for node in ast.walk(tree))
    return None if is_literal else text
