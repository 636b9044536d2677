"""Finds each answer in a notebook, and tells the TA what was out of place."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Self

from workings.autograder.notebooks.document import ANSWERS_COMMENT, Cell, Document
from workings.autograder.notebooks.own_cells import OwnCells, find_own_cells
from workings.autograder.notebooks.plot_statements import with_plots
from workings.autograder.notebooks.saved_pictures import images_near
from workings.autograder.notebooks.script import Entry, read_script
from workings.autograder.notebooks.slots import Slot
from workings.autograder.notebooks.statements import Statement

# For one variable: the statements that change it, by the position of their cell.
_Places = dict[int, list[Entry]]


@dataclass(frozen=True)
class Found:
    # The text as typed, for the answers that the reader can work out itself.
    written: dict[str, str]
    # The source of the answers that must be run.
    code: dict[str, str]
    flags: list[str]
    # Every statement that a run would go through.
    script: list[Entry] = field(default_factory=list)
    # For each answer in `code`, the position of the cell at whose end it has its value.
    cells: dict[str, int] = field(default_factory=dict)
    # The answers in `code` that are functions.
    functions: dict[str, Slot] = field(default_factory=dict)
    # The answers in `code` whose variable holds their source as a text.
    quoted: set[str] = field(default_factory=set)
    # The answers in `code` that are run only so that others can use them. What they gave before stands.
    kept: set[str] = field(default_factory=set)
    # They were typed into a page, so no notebook's cells come before them.
    is_typed: bool = False
    # The images at or just below the cell of each answer that is prose or a plot.
    images: dict[str, list[str]] = field(default_factory=dict)
    # For each answer in `code` that has tests, the position of the cell after which each of them runs.
    tests: dict[str, list[int]] = field(default_factory=dict)

    def with_slots(self, slots: Sequence[Slot]) -> Self:
        """Restores each slot's step and problem, which are dropped when it is sent between processes."""
        whole = {slot.variable: slot for slot in slots}
        script = [
            entry._replace(statement=entry.statement._replace(slot=whole[slot.variable]))
            if (slot := entry.statement.slot) and not slot.step
            else entry
            for entry in self.script
        ]
        return replace(self, script=script, functions={name: whole[name] for name in self.functions})


def find_answers(document: Document, slots: Sequence[Slot]) -> Found:
    """`slots` come in the order of the handout."""
    own = find_own_cells(document.cells, slots)
    has_own_cells = any(slot.has_own_cell for slot in slots)
    cells, slots = own.cells, [slot for slot in slots if not slot.has_own_cell]
    script = with_plots(read_script(cells, {slot.variable.lower(): slot for slot in slots}), cells, slots)
    places: dict[str, _Places] = {slot.variable: {} for slot in slots}
    for entry in script:
        for name in entry.changes:
            if name in places:
                places[name].setdefault(entry.cell, []).append(entry)
    layout = _Layout(cells, slots, places)
    found = Found({}, {}, layout.describe())
    functions = [slot for slot in slots if slot.function]
    for slot in functions:
        _name_the_function(slot, script, places[slot.variable], layout)
    counted = {_take_answer(slot, places[slot.variable], layout, found) for slot in slots}
    for slot in functions:
        if slot.variable in found.code:
            found.functions[slot.variable] = slot
            found.code[slot.variable] = _function_source(script, slot, found.cells[slot.variable])
    if found.code or own.code:
        found.script.extend(
            entry
            for entry in script
            if not entry.is_untouched and (cells[entry.cell].is_code or entry.cell in counted)
        )
    if has_own_cells:
        lines = {entry.cell for entry in script if entry.statement.slot}
        add_own_cells(
            found, own, [at for at, cell in enumerate(cells) if at not in lines and cell.answers_to is None]
        )
    return found


def add_own_cells(found: Found, own: OwnCells, whole: Sequence[int]) -> None:
    """The cells at the positions in `whole` run as Jupyter runs them: in one piece, up to the first error."""
    found.written.update(own.written)
    found.code.update(own.code)
    found.cells.update(own.ends)
    found.tests.update(own.tests)
    found.images.update(own.images)
    found.flags.extend(own.flags)
    replaced = set(whole)
    script = [entry for entry in found.script if entry.cell not in replaced]
    for position in whole:
        if (cell := own.cells[position]).is_code and cell.source.strip():
            # An error in an answer is told with its mark, so it needs no flag.
            owner = own.owners.get(position)
            changes = frozenset([owner] if owner else [])
            script.append(Entry(position, Statement(1, cell.source), changes, is_written=bool(owner)))
    found.script[:] = sorted(script, key=lambda entry: entry.cell) if found.code else []


class _Layout:
    """Where each problem's answer cells are."""

    def __init__(self, cells: list[Cell], slots: Sequence[Slot], places: dict[str, _Places]) -> None:
        self.cells = cells
        self.own: dict[int, set[int]] = {slot.problem: set() for slot in slots}
        for position, cell in enumerate(cells):
            if cell.answers_to is not None:
                # When cells are merged, the result has the opening comment of each, and answers all their
                # problems.
                is_merged = cell.source.count("Answers to problem") > 1
                merged = map(int, ANSWERS_COMMENT.findall(cell.source)) if is_merged else ()
                for problem in (cell.answers_to, *merged):
                    self.own.get(problem, set()).add(position)
        self.lines = Counter((slot.problem, position) for slot in slots for position in places[slot.variable])

    def describe(self) -> list[str]:
        flags = []
        for problem, positions in self.own.items():
            if not positions:
                flags.append(f"The answer cell of problem {problem} is missing.")
            elif not all(self.cells[position].is_code for position in positions):
                flags.append(
                    f"The answer cell of problem {problem} was turned into Markdown. It was still read."
                )
        firsts = [(problem, min(positions)) for problem, positions in self.own.items() if positions]
        flags += [
            f"The answer cell of problem {later} was moved above that of problem {earlier}, or the reverse."
            for (earlier, above), (later, below) in pairwise(firsts)
            if below < above
        ]
        return flags

    def likeliest(self, problem: int, positions: list[int]) -> int:
        """Of cells that are not the problem's answer cell, the one that most likely took its place."""
        return max(
            positions,
            key=lambda position: (
                self.cells[position].is_code,
                position - 1 in self.own[problem],
                self.lines[problem, position],
                position,
            ),
        )


def _take_answer(slot: Slot, places: _Places, layout: _Layout, found: Found) -> int | None:
    """Adds one answer to `found`, and gives the position of its cell."""
    variable, own = slot.variable, layout.own[slot.problem]
    has_own_line = not own.isdisjoint(places)
    filled = {
        position: kept
        for position, entries in places.items()
        if (kept := [entry for entry in entries if not entry.is_untouched])
        and (layout.cells[position].is_code or position in own or not has_own_line)
    }
    if not filled:
        if own and not places:
            found.flags.append(f"The line for {variable} is missing from its answer cell.")
        return None
    if at_home := own.intersection(filled):
        position = max(at_home)
    else:
        position = layout.likeliest(slot.problem, list(filled))
        found.flags.append(f"{variable} was taken from cell {position + 1}, which is not its answer cell.")

    if (slot.is_prose or slot.is_plot) and (images := images_near(layout.cells, position)):
        found.images[variable] = images
    entries = filled[position]
    last = entries[-1].statement
    if entries[-1].is_written and last.slot is slot:
        found.written[variable] = last.value
    else:
        found.code[variable] = "\n".join(entry.statement.source for entry in entries)
        found.cells[variable] = position
        if last.is_quoted and last.slot is slot:
            found.quoted.add(variable)
    if last.irregularity and last.slot is slot:
        found.flags.append(f"{variable} {last.irregularity}.")
    if len(filled) > 1:
        found.flags.extend(_describe_rivals(variable, position, filled, own))
    return position


def _name_the_function(slot: Slot, script: list[Entry], places: _Places, layout: _Layout) -> None:
    """Adds the answer line for a student who wrote the function but left that line as it was."""
    assert slot.function
    name, own = slot.function.function_name, layout.own[slot.problem]
    if any(not entry.is_untouched for entries in places.values() for entry in entries):
        return
    others = set[int]().union(*layout.own.values()) - own
    cells = [
        entry.cell
        for entry in script
        if name in entry.changes and not entry.is_untouched and entry.cell not in others
    ]
    if cells:
        # A function that is defined further up still exists when the answer cell ends.
        cell = max(own) if own and cells[0] <= max(own) else cells[-1]
        line = Statement(layout.cells[cell].source.count("\n") + 1, f"{slot.variable} = {name}", slot, name)
        entry = Entry(cell, line, frozenset([slot.variable]))
        script.insert(bisect_right(script, cell, key=lambda each: each.cell), entry)
        places.setdefault(cell, []).append(entry)


def _function_source(script: list[Entry], slot: Slot, cell: int) -> str:
    """The source to show for a function: the code of its cell, and its definition if that is further up."""
    above = [entry for entry in script if entry.cell <= cell and not entry.is_untouched]
    line = [entry for entry in above if slot.variable in entry.changes][-1]
    source = [entry for entry in above if line.statement.value in entry.changes][-1:] or [line]
    shown = [each for each in above if each in source or (each.cell == cell and not each.statement.slot)]
    return "\n".join(entry.statement.source for entry in shown)


def _describe_rivals(variable: str, counted: int, filled: _Places, own: set[int]) -> list[str]:
    source = filled[counted][-1].statement.source
    rivals = [position for position, entries in filled.items() if entries[-1].statement.source != source]
    flags = []
    if own.intersection(rivals):
        flags.append(
            f"{variable} differs between copies of its cell. The last filled one, cell {counted + 1}, counts."
        )
    # Setting the variable above its answer cell is ordinary working, and is not flagged.
    if others := [each for each in rivals if each not in own and (each > counted or counted not in own)]:
        flags.append(
            f"{variable} is set again in cell {others[-1] + 1}. Its value in cell {counted + 1} counts."
        )
    return flags
