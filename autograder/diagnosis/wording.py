"""Puts a diagnosis into words. It names only the student's own numbers and those of the question."""

import re
from collections.abc import Iterable
from functools import cached_property

from workings.autograder.diagnosis.mistake_messages import plainly
from workings.autograder.diagnosis.slip_kinds import KINDS
from workings.solutions.key import Key
from workings.solutions.language.expression import Call, Name, Node, Number
from workings.solutions.language.printing import as_text, spelt_out
from workings.solutions.language.quantity import Quantity
from workings.solutions.language.rounding import show_briefly
from workings.solutions.language.shapes import is_matrix, is_of_numbers
from workings.solutions.rendering.filled_text import show

OPENING = "This looks like what you get"
_NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?")
_INSTRUCTION = re.compile(
    "(?:Add|Average|Calculate|Change|Compute|Convert|Count|Divide|Double|Find|Halve|Look|Multiply|Put|Raise|"
    "Read|Round|Solve|Sort|Square|Subtract|Sum|Take|Turn|Work|Write) "
)
_LONGEST_QUOTE, _LONGEST_LIST = 60, 40


class Words:
    def __init__(self, key: Key, part: str, answer: Iterable[float], letters: Iterable[str] = ()) -> None:
        """`answer` holds the numbers that must not be printed."""
        self._key, self._part, self._letters = key, part, set(letters)
        self._answer = [abs(each) for each in answer]

    def gives_away(self, text: str) -> bool:
        for written in _NUMBER.findall(re.sub(r"part \d+", "", text)):
            places, size = len(written.partition(".")[2]), float(written.replace(",", ""))
            margin = 10.0**-places / 2 if places > 1 else 1e-9
            if any(abs(each - size) <= margin for each in self._answer):
                return True
        return False

    def clause(self, kind: str, step: str, about: Iterable[Node | str]) -> str:
        """What follows `OPENING`, without a full stop."""
        names = [each if isinstance(each, str) else self.name(each) for each in about]
        clause = KINDS[kind].wording
        if KINDS[kind].specific and names and all(names) and len(set(names)) == len(names):
            specific = KINDS[kind].specific.format(*names)
            clause = clause if self.gives_away(specific) else specific
        if step == self._part or ". " in clause:
            return clause
        if step in self._key.graph.asked:
            return f"{clause}, back in part {self._position(step)}"
        return f"{clause}, in the step {note}" if (note := self._note(step)) else f"{clause}, along the way"

    def _position(self, step: str) -> int:
        return list(self._key.graph.asked).index(step) + 1

    def _note(self, step: str) -> str:
        """A note is part of the solution, so only a short instruction with no number in it is quoted."""
        note = self._key.graph.steps[step].note
        if (
            not note
            or not _INSTRUCTION.match(note)
            or re.search(r"[\d{$]|\. ", note)
            or len(note) > _LONGEST_QUOTE
        ):
            return ""
        return f"“{plainly(self._key, note).rstrip('.')}”"

    @cached_property
    def _shown(self) -> set[str]:
        return {each for text in self._key.shown_texts for each in _NUMBER.findall(text)}

    def name(self, node: Node) -> str:
        """Empty for what a student cannot be shown, such as a hidden given or a piece of the working."""
        if isinstance(node, Number):
            return as_text(node)
        match node:
            case Call("+" | "-" as sign, [Name() as count, Number(1)]) if named := self.name(count):
                value = self._key.givens.values.get(count.name)
                if isinstance(value, Quantity):
                    return show_briefly(value.value + int(f"{sign}1"))
                return f"{named} {'plus' if sign == '+' else 'minus'} 1"
        if not isinstance(node, Name):
            return ""
        name, graph, givens = node.name, self._key.graph, self._key.givens
        if name in self._letters:
            return spelt_out([name])
        if name in graph.asked:
            return f"the result of part {self._position(name)}"
        if name in graph.steps:
            return f"the result of {note}" if (note := self._note(name)) else ""
        if name not in givens.values:
            return {"pi": "π", "π": "π", "e": "e"}.get(name, "")
        value = givens.values[name]
        if not is_of_numbers(value) or is_matrix(value):
            return ""
        text = show(value, givens.style(name))
        if len(text) > _LONGEST_LIST or not self._shown.issuperset(_NUMBER.findall(text)):
            return ""
        return f"the list {text}" if isinstance(value, tuple) else text


def quoted(piece: Node) -> str:
    """A piece of a student's answer, spelt as students do."""

    def spelt(node: Node) -> Node:
        match node:
            case Call("factorial", [Number() | Name() as count]):
                return Name(f"{as_text(count)}!")
            case Call("factorial", [count]):
                return Name(f"({as_text(spelt(count))})!")
            case Call(function, arguments):
                return Call(
                    {"choose": "C", "arrange": "P"}.get(function, function), tuple(map(spelt, arguments))
                )
        return node

    text = as_text(spelt(piece)).replace(" * ", " × ").replace(" / ", "/")
    half = _LONGEST_QUOTE // 2
    return text if len(text) <= _LONGEST_QUOTE + 10 else f"{text[:half].strip()} … {text[-half:].strip()}"


def listed(items: list[str]) -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} and {items[-1]}"
