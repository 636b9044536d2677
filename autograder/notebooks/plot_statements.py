"""Finds the statements that draw each plot, as students seldom put a figure on its answer line."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile

from workings.autograder.notebooks.document import Cell
from workings.autograder.notebooks.script import Entry
from workings.autograder.notebooks.slots import Slot
from workings.autograder.notebooks.statements import Statement

_SHOW = "plt.show()"
_DRAWS = re.compile(
    r"\b(?:plt|sns|px|alt|go|ax\w*|fig\w*)[.\[]|plot\w*[.(]|\.(?:hist|scatter\w*|barh?|pie)\("
)
# These finish a figure, and so belong with what comes before them.
_FINISHES = re.compile(
    r"[\w.\[\]()]+\.(?:set\w*|[xy](?:label|lim|ticks|scale)|(?:sup)?title|legend|grid|show|close|tight_layout"
    r"|savefig|colorbar|annotate|text|ax[hv]line)\("
)
# The handout's comment above each answer line.
_HEADING = re.compile(r"\s*# *(\d+\.\d+):")


def with_plots(script: list[Entry], cells: list[Cell], slots: Sequence[Slot]) -> list[Entry]:
    """Each statement that draws a plot now changes its variable. A plot with none stays unanswered."""
    if not (plots := [each for each in slots if each.is_plot]):
        return script
    # A student's own function or variable draws if its definition does.
    drawing = {name for each in script if _DRAWS.search(each.statement.source) for name in each.changes}
    present = {name for each in script for name in each.changes}
    headings = {
        slot.variable: f"{slot.problem}.{position}"
        for _, own in groupby(slots, key=lambda each: each.problem)
        for position, slot in enumerate(own, start=1)
    }
    found = []
    for position, entries in groupby(script, key=lambda each: each.cell):
        cell = _AnswerCell(list(entries), cells[position].source, drawing, headings)
        for slot in plots:
            if slot.variable not in present and cells[position].answers_to == slot.problem:
                cell.add_line(slot)
        found += cell.settled()
    return found


class _AnswerCell:
    def __init__(
        self, entries: list[Entry], source: str, drawing: set[str], headings: dict[str, str]
    ) -> None:
        self._entries, self._drawing, self._headings = entries, drawing, headings
        self._lines = source.split("\n")

    def _section(self, entry: Entry) -> str:
        """The number in the nearest heading above it."""
        above = reversed(self._lines[: entry.statement.line])
        return next((found[1] for each in above if (found := _HEADING.match(each))), "")

    def _draws(self, entry: Entry) -> bool:
        source = entry.statement.source
        is_definition = source.startswith(("def ", "import ", "from "))
        calls = re.findall(r"(?<![\w.])(\w+)\(", source)
        return not is_definition and bool(_DRAWS.search(source) or self._drawing.intersection(calls))

    def add_line(self, slot: Slot) -> None:
        """For a student who typed over the answer line."""
        own = [
            x for x, each in enumerate(self._entries) if self._section(each) == self._headings[slot.variable]
        ]
        shows = [
            x
            for x, each in enumerate(self._entries)
            if each.statement.source == _SHOW and not self._section(each)
        ]
        is_first = not any(_is_plot(each) for each in self._entries)
        last = own[-1] if own else shows[0] if shows and is_first else len(self._entries) - 1
        beside = self._entries[last]
        line = Statement(beside.statement.line, f"{slot.variable} = {_SHOW}", slot, _SHOW)
        self._entries.insert(last + 1, Entry(beside.cell, line, frozenset([slot.variable])))

    def settled(self) -> list[Entry]:
        entries = self._entries
        lines = [x for x, each in enumerate(entries) if _is_plot(each)]
        owners = self._owners(lines) if lines else {}
        for line in lines:
            entry, own = entries[line], [x for x, owner in owners.items() if owner == line]
            slot = entry.statement.slot
            assert slot
            if _is_left_alone(entry):
                if not any(self._draws(entries[x]) or not _is_plain(entries[x]) for x in own):
                    if not entry.statement.is_quoted:
                        entries[line] = entry._replace(is_untouched=True)
                    continue
                # Dots or words on the line must not close a figure that is still being drawn.
                value = _SHOW if entry.statement.value == _SHOW else "None"
                statement = Statement(entry.statement.line, f"{slot.variable} = {value}", slot, value)
                entries[line] = Entry(entry.cell, statement, entry.changes)
            for x in own:
                entries[x] = entries[x]._replace(changes=entries[x].changes | {slot.variable})
        return entries

    def _owners(self, lines: list[int]) -> dict[int, int]:
        """For each statement that is part of a plot, the position of that plot's line."""
        entries = self._entries
        free = [x for x, each in enumerate(entries) if not each.statement.slot and not each.is_untouched]
        owners: dict[int, int] = {}
        for line in lines:
            slot = entries[line].statement.slot
            assert slot
            if (heading := self._headings[slot.variable]) == self._section(entries[line]):
                owners |= {x: line for x in free if self._section(entries[x]) == heading}
        # The rest is for a plot with no heading, or with nothing under its heading.
        waiting = [line for line in lines if line not in owners.values()]
        for line in waiting:
            above = [x for x in free if x < line and x not in owners]
            own = [x for x in above if self._draws(entries[x])]
            if not _is_left_alone(entries[line]) and "(" in entries[line].statement.value:
                # Such a line may draw by itself, and then only what leads straight up to it is its own.
                own = [x for x in own if all(y in free for y in range(x, line))]
            end = next((x for x in lines if x > line), len(entries))
            below = [x for x in free if line < x < end and x not in owners and self._draws(entries[x])]
            if own and entries[line].statement.value == _SHOW:
                below = []
            elif (own or not _is_left_alone(entries[line])) and end < len(entries):
                below = list(takewhile(lambda x: _FINISHES.match(entries[x].statement.source), below))
            owners |= dict.fromkeys([*own, *below], line)
        return owners


def _is_plot(entry: Entry) -> bool:
    return bool(entry.statement.slot and entry.statement.slot.is_plot)


def _is_left_alone(line: Entry) -> bool:
    """It holds no figure: it is as the handout had it, or says something like "see above"."""
    value = line.statement.value
    return line.is_untouched or value == _SHOW or (line.statement.is_quoted and "(" not in value)


def _is_plain(entry: Entry) -> bool:
    """It cannot have drawn anything."""
    source = entry.statement.source
    return "(" not in source or source.startswith(("def ", "import ", "from ", "print("))
