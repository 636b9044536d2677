"""Finds the answers that have a cell of their own, and the places where their tests run."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from workings.autograder.kinds.tests.fields import TestsStep
from workings.autograder.notebooks.document import Cell
from workings.autograder.notebooks.saved_pictures import MAX_PICTURES
from workings.autograder.notebooks.slots import Slot
from workings.solutions.definition.cells import CellStep, Piece

# The comment that tells a handout's cell when its metadata has been stripped.
_MARK = re.compile(
    r"^[ \t]*(?:# )?(?:#|<!--) *(?:Your answer: (\w+)|Tests (\d+) for (\w+))(?: *-->|[ \t]*$)\n?",
    re.MULTILINE,
)
_HANDOUTS_OWN = re.compile(r"q\d+[-_].*|q\d+|opening|closing|checking|formulas|shared-\d+")


@dataclass
class OwnCells:
    # The notebook as it is to be run.
    cells: list[Cell]
    # The answers that a person marks, and the source of those that are tested.
    written: dict[str, str] = field(default_factory=dict)
    code: dict[str, str] = field(default_factory=dict)
    # For each answer in `code`, the cell after which each of its tests runs.
    tests: dict[str, list[int]] = field(default_factory=dict)
    # For each answer in `code`, the cell at whose end all its tests have run.
    ends: dict[str, int] = field(default_factory=dict)
    # The variable whose answer each of these cells holds.
    owners: dict[int, str] = field(default_factory=dict)
    # The images that are saved in the cells of each answer in `written`.
    images: dict[str, list[str]] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)


def find_own_cells(cells: list[Cell], slots: Sequence[Slot]) -> OwnCells:
    steps = {slot.variable: slot.step for slot in slots if isinstance(slot.step, CellStep)}
    if not steps:
        return OwnCells(cells)
    pieces = {label: each for name, step in steps.items() for label, each in step.labelled(name).items()}
    cells = list(_labelled(cells, pieces))
    if not any(each.label in pieces for each in cells):
        return OwnCells(cells, flags=["None of the handout's answer cells is in this file."])
    found = OwnCells(_with_locked_cells(cells, pieces))
    follows_an_answer = False
    for variable, step in steps.items():
        positions = _answer_cells(variable, step, found)
        sources = [found.cells[each].source for each in positions]
        found.owners |= dict.fromkeys(positions, variable)
        is_answered = not all(map(step.is_untouched, sources))
        source = "\n\n".join(each.strip("\n") for each in sources).rstrip()
        if not isinstance(step, TestsStep):
            found.written |= {variable: source} if is_answered else {}
            if images := [image for each in positions for image in found.cells[each].images]:
                found.images[variable] = images[-MAX_PICTURES:]
        elif is_answered or follows_an_answer or not step.starter:
            found.code[variable] = source
            _place_tests(variable, step, max(positions, default=-1), found)
        # A cell with no tests of its own is there for the next step's.
        is_untested = isinstance(step, TestsStep) and not step.tests
        follows_an_answer = is_untested and (is_answered or follows_an_answer)
    return found


def typed_as_cells(slot: Slot, answer: str) -> Iterator[Cell]:
    """The cells that a notebook would have for an answer that was typed into a page."""
    assert isinstance(slot.step, CellStep)
    for label, piece in slot.step.labelled(slot.variable).items():
        typed = _MARK.sub("", answer.replace("\r\n", "\n")) if piece.role == "answer" else ""
        is_code = piece.role == "code" or (piece.role == "answer" and slot.step.is_code)
        yield Cell(typed or (piece.source if is_code else ""), is_code, None, label=label)


def _labelled(cells: list[Cell], pieces: Mapping[str, Piece]) -> Iterator[Cell]:
    """Labels each cell that is the handout's, takes its comment off, and parts those that were merged."""
    given = {each.source.strip(): label for label, each in pieces.items() if each.role == "code"}
    for cell in cells:
        marks = [each for each in _MARK.finditer(cell.source) if _label(each) in pieces]
        if not marks:
            is_ours = cell.label in pieces or _HANDOUTS_OWN.fullmatch(cell.label)
            yield cell._replace(label=cell.label if is_ours else given.get(cell.source.strip(), ""))
            continue
        ends = [*(each.start() for each in marks[1:]), len(cell.source)]
        above = cell.source[: marks[0].start()]
        if above.strip() and marks[0][2]:
            yield cell._replace(source=above, label=cell.label if "-answer-" in cell.label else "")
            above = ""
        for mark, end in zip(marks, ends, strict=True):
            yield cell._replace(source=above + cell.source[mark.end() : end], label=_label(mark))
            above = ""


def _label(mark: re.Match[str]) -> str:
    return f"{mark[1]}-answer-1" if mark[1] else f"{mark[3]}-tests-{mark[2]}"


def _with_locked_cells(cells: list[Cell], pieces: Mapping[str, Piece]) -> list[Cell]:
    """Empties the student's copies of the tests, and puts back each locked cell that was changed or lost."""
    present, lost = {each.label for each in cells}, list[Cell]()
    lost_above: dict[str, list[Cell]] = {}
    for label, piece in pieces.items():
        if label in present:
            lost_above[label], lost = lost, []
        elif piece.role == "code" and piece.is_locked:
            lost.append(Cell(piece.source, True, None, label=label))
    restored = []
    for cell in cells:
        restored += lost_above.pop(cell.label, [])
        if (own := pieces.get(cell.label)) and (
            own.role == "tests" or (own.role == "code" and own.is_locked)
        ):
            cell = Cell(own.source, True, None, label=cell.label)
        restored.append(cell)
    return restored + lost


def _answer_cells(variable: str, step: CellStep, found: OwnCells) -> list[int]:
    """The answer cell, and the student's own cells next to it. They stand in for it if it is gone."""
    if not step.starter:
        return []
    cells, labels = found.cells, list(step.labelled(variable))
    label = f"{variable}-answer-1"
    copies = [position for position, each in enumerate(cells) if each.label == label]
    filled = [each for each in copies if not step.is_untouched(cells[each].source)]
    if len({cells[each].source.strip() for each in filled}) > 1:
        found.flags.append(
            f"{variable} differs between copies of its cell. "
            f"The last filled one, cell {filled[-1] + 1}, counts."
        )
    own = (filled or copies)[-1:]
    for each in copies:
        if each not in own:
            cells[each] = cells[each]._replace(source="")
        elif step.is_code and not cells[each].is_code:
            found.flags.append(f"The cell of {variable} was turned into Markdown. It was still run.")
        cells[each] = cells[each]._replace(is_code=step.is_code)
    if own:
        beside = [*_unlabelled(cells, own[0], -1), *_unlabelled(cells, own[0], 1)]
    else:
        found.flags.append(f"The cell of {variable} is missing.")
        places, index = {each.label: position for position, each in enumerate(cells)}, labels.index(label)
        below = labels[index + 1] if index + 1 < len(labels) else ""
        if labels[index - 1] in places:
            beside = list(_unlabelled(cells, places[labels[index - 1]], 1))
        else:
            beside = list(_unlabelled(cells, places[below], -1)) if below and below in places else []
    # Where the handout's Markdown has lost its labels, it cannot be told from the student's.
    has_labels = any(each.label == f"{variable}-ask-1" for each in cells)
    added = [
        each
        for each in beside
        if cells[each].source.strip() and each not in found.owners
        if (cells[each].is_code and (step.is_code or has_labels)) or (has_labels and step.is_written)
    ]
    return sorted([*own, *added])


def _unlabelled(cells: list[Cell], position: int, direction: int) -> Iterator[int]:
    while 0 <= (position := position + direction) < len(cells):
        if cells[position].label or cells[position].answers_to is not None:
            return
        yield position


def _place_tests(variable: str, step: TestsStep, answered_at: int, found: OwnCells) -> None:
    """Tests run where their cell is. If that is gone or too high, they follow the step's cells above it."""
    places = {each.label: position for position, each in enumerate(found.cells)}
    found.tests[variable], at = [], answered_at
    for label, piece in step.labelled(variable).items():
        if piece.role != "answer" and len(found.tests[variable]) < len(step.tests):
            at = max(at, places.get(label, -1))
            found.tests[variable] += [at if at >= 0 else len(found.cells) - 1] * len(piece.tests)
    found.ends[variable] = max([at, 0, *found.tests[variable]])
