"""What the lines of a working say, once they have been read, and how that is shown back."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from workings.solutions.formulas.conditions import condition_as_latex, condition_as_text
from workings.solutions.language.expression import Call, Node

# Joins inequalities that have a comma between them, which may mean "and" or "or".
COMMA = ","
_COEFFICIENT = re.compile(r"(?<![\w.^])(?<!/ )(\d+(?:\.\d+)?) \* (?=[A-Za-z(])")


class Subject(Enum):
    """What a working starts from."""

    EQUATION = auto()
    INEQUALITY = auto()
    EXPRESSION = auto()


class Role(Enum):
    # An equation, an inequality or an expression that should follow from the one before.
    CLAIM = auto()
    # The numbers for which it holds are ruled out.
    REJECTION = auto()
    # It opens a case, as "if x > 0:" does.
    SUPPOSITION = auto()


@dataclass(frozen=True)
class Statement:
    """One line holds several statements if it is a chain, such as x = 14/2 = 7."""

    # The number of its line.
    line: int
    tree: Node
    role: Role = Role.CLAIM
    # It was written with ≈.
    is_approximate: bool = False
    # It comes after an equals sign, and so is said to equal the expression before it.
    is_continued: bool = False


@dataclass(frozen=True)
class Line:
    number: int
    typed: str
    # A remark or a check has none.
    statements: tuple[Statement, ...] = ()
    # Why it cannot be read.
    fault: str = ""

    @property
    def text(self) -> str:
        return "; ".join(
            {Role.REJECTION: "reject ", Role.SUPPOSITION: "if "}.get(each.role, "") + as_typed(each.tree)
            for each in self.statements
        )

    @property
    def latex(self) -> list[str]:
        """Each statement and each case apart, so that a narrow page can break the line between them."""
        openings = {Role.REJECTION: r"\text{reject}\;", Role.SUPPOSITION: r"\text{if}\;"}
        pieces: list[str] = []
        for each in self.statements:
            opening = (
                "= " if each.is_continued else openings.get(each.role, r"\Rightarrow " if pieces else "")
            )
            first, *others = (
                r",\; ".join(map(condition_as_latex, _listed(one))) for one in _cases(each.tree)
            )
            pieces += [opening + first, *(rf"\text{{or}}\; {other}" for other in others)]
        return pieces


@dataclass(frozen=True)
class Lines:
    lines: tuple[Line, ...]
    # The other reading, where a comma as in 2,5 may be a decimal comma or stand between two numbers.
    other: "Lines | None" = None

    @property
    def statements(self) -> list[Statement]:
        return [each for line in self.lines for each in line.statements]

    @property
    def unreadable(self) -> Line | None:
        return next((line for line in self.lines if line.fault), None)

    @property
    def fault(self) -> str:
        return f"Line {line.number}: {line.fault}" if (line := self.unreadable) else ""


def as_typed(tree: Node) -> str:
    """The tree as a student would type it, with 2x for 2 * x."""
    text = _COEFFICIENT.sub(r"\1", ", ".join(map(condition_as_text, _listed(tree))))
    # After a / or a power in brackets, a product needs its sign to be read back in one way.
    return text if "/" in text or "^(" in text else re.sub(r"(\)|(?<![\w^])[a-z]) \* \(", r"\1(", text)


def _listed(tree: Node) -> tuple[Node, ...]:
    return tree.arguments if isinstance(tree, Call) and tree.function == COMMA else (tree,)


def _cases(tree: Node) -> list[Node]:
    if isinstance(tree, Call) and tree.function == "or":
        return [case for each in tree.arguments for case in _cases(each)]
    return [tree]
