"""Turns a notebook into the tasks that a worker carries out."""

import ast
from collections.abc import Iterator, Mapping
from contextlib import suppress

from workings.autograder.kinds.function.fields import PythonFunction
from workings.autograder.kinds.function.inputs import draw_inputs
from workings.autograder.kinds.registry import marker_of
from workings.autograder.notebooks.answers import Found
from workings.autograder.notebooks.python import parse_expression
from workings.autograder.notebooks.script import Entry
from workings.autograder.notebooks.slots import Slot
from workings.autograder.notebooks.values import with_python_signs
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.sandbox.limits import Limits
from workings.autograder.sandbox.protocol import Job, Task
from workings.autograder.sandbox.supplies import job_with, libraries_in, libraries_of
from workings.generators.handouts.sheet import files_for
from workings.solutions.key import Key
from workings.solutions.parts import Part


def plan(found: Found, parts: Mapping[str, Part], limits: Limits) -> Job:
    """The tasks for every statement up to the last answer that is code.

    Each answer is read as its cell ends.
    """
    last_cell = max(found.cells.values())
    probed = {name: parts[name] for name in found.cells if name in parts and parts[name].step.is_code}
    called = {name: slot for name, slot in found.functions.items() if name not in probed}
    tasks = list(_setups(found, probed)) if found.is_typed else []
    tasks += _before_every_cell(found, parts, last_cell)
    tasks += [_task(entry) for entry in found.script if entry.cell <= last_cell]
    tasks += _tests(found, parts)
    tasks += [Task(cell, take=name) for name, cell in found.cells.items() if name not in {*probed, *called}]
    for name, part in probed.items():
        tasks.append(
            marker_of(part.kind).probe(Task(found.cells[name], take=name), part, name in found.quoted)
        )
    # Calls come last in their cells, as a call can change the notebook's variables.
    tasks += [_calls(slot, found.cells[name]) for name, slot in called.items()]
    keys = list({id(each.key): each.key for each in parts.values()}.values())
    libraries = {name for key in keys for name in libraries_of(key.graph)}
    libraries |= libraries_in("\n".join([*found.code.values(), *(each.source for each in tasks)]))
    return job_with(sorted(tasks, key=lambda task: task.cell), limits, files_for(keys), libraries)


def _setups(found: Found, probed: Mapping[str, Part]) -> Iterator[Task]:
    """Answers that are typed into a page have no cell above them, so each problem's is run for them."""
    firsts: dict[Key, int] = {}
    for name, part in probed.items():
        # The setup must come ahead of the author's own cells too.
        cell = 0 if name in found.tests else found.cells[name]
        firsts[part.key] = min(cell, firsts.get(part.key, cell))
    return (
        Task(cell, source=key.setup, title="The code that you were given")
        for key, cell in firsts.items()
        if key.setup
    )


def _before_every_cell(found: Found, parts: Mapping[str, Part], last_cell: int) -> Iterator[Task]:
    for part in parts.values():
        marker_of(part.kind).require_permission(part)
    sources = dict.fromkeys(marker_of(each.kind).before_every_cell(each) for each in parts.values())
    cells = {entry.cell for entry in found.script}.union(*found.tests.values())
    for cell in sorted(each for each in cells if each <= last_cell):
        yield from (Task(cell, source=each, title="`before_every_cell`") for each in sources if each)


def _tests(found: Found, parts: Mapping[str, Part]) -> Iterator[Task]:
    for name, cells in found.tests.items():
        part = parts[name]
        marker = marker_of(part.kind)
        yield from (marker.test_task(cell, name, position, part) for position, cell in enumerate(cells))


def _calls(slot: Slot, cell: int) -> Task:
    step = slot.function
    assert isinstance(step, PythonFunction) and slot.origin
    inputs = draw_inputs(slot.origin, step)
    return Task(cell, take=slot.variable, calls=inputs, function=step.function_name, as_arrays=step.arrays)


def _task(entry: Entry) -> Task:
    statement, slot = entry.statement, entry.statement.slot
    task = Task(entry.cell, statement.line, statement.source, changes=sorted(entry.changes))
    if slot and not slot.is_prose and not slot.function and not slot.is_code:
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
