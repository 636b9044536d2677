"""Reads the mathematics of one clause: equations with ±, lists of values, chains, inequalities and sets."""

import re
from contextlib import suppress
from itertools import islice, pairwise

from workings.autograder.reading.lines import wording
from workings.autograder.reading.lines.layout import split_outside_brackets
from workings.autograder.reading.lines.statements import COMMA, Subject
from workings.autograder.reading.notation.arithmetic import read_condition
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.notation.conditions import EMPTY_SET, one_side, read_region
from workings.solutions.formulas.conditions import EVERYTHING, NOTHING
from workings.solutions.formulas.trees import COMPARISONS, call, joined, uses
from workings.solutions.language.expression import Call, Name, Node, Number, names_in, substitute, walk
from workings.solutions.language.functions.declaration import Trait
from workings.solutions.language.library import having

_JUMPING = having(Trait.STEPWISE | Trait.COUNTING)
_MAX_NODES = 400
_MAX_CASES = 12
_SET = re.compile(
    r"[∞∈∪]|\\(?:in|cup|infty|mathbb)\b|\b(?:inf|infinity|oo|in|reals)\b|^(?:\w+ *= *)?(?:\\?\{|R\b)"
)
_BRACKETED_LIST = re.compile(r"(\w+ *= *)?[\[(](.*[,;].*)[\])]")
_INTERVAL = re.compile(r"(?:\w+ *= *)?[][(][^=<>≤≥]*[,;][^=<>≤≥]*[][)]")
_PLUS_OR_MINUS = re.compile(r"±|\+ ?/ ?-|\\pm|\bplus or minus\b|(?<==)\s*\+-")
_JOINS = r"\b(?:or|and|but|where|with|provided|for|if)\b|(?<!\d),|,(?!\d)"
_DEFINITION = re.compile(r"(?:let +)?([^\W\d_]|discriminant|delta) *=(?:.*=)?([^=<>]+)", re.IGNORECASE)

# The sides of a chain such as x = 14/2 = 7. A bare value has one side.
_Chain = list[Node]


class RelationReader:
    """It remembers the letters that earlier lines defined, and the left side that "= 7" goes on from."""

    def __init__(self, variable: str, log_base: Node, subject: Subject) -> None:
        self.variable, self.log_base, self.subject = variable, log_base, subject
        self.defined: dict[str, Node] = {}
        self.left: Node = Name(variable)

    def expression(self, text: str) -> Node:
        return one_side(self._parsed(text))

    def constant(self, text: str) -> Node | None:
        return None if self.variable in names_in(tree := self.expression(text)) else tree

    def _parsed(self, text: str) -> Node:
        tree = self._with_bases(read_condition(text.strip(), (self.variable, *self.defined)))
        if any(islice(walk(tree := substitute(tree, self.defined)), _MAX_NODES, None)):
            raise Unreadable("It is too long once its letters are written out.")
        if self.subject is not Subject.EXPRESSION and any(
            self.variable in names_in(each)
            for each in walk(tree)
            if isinstance(each, Call) and each.function in _JUMPING
        ):
            raise Unreadable(
                f"It has a factorial or a rounding of {self.variable}, which cannot be solved here."
            )
        return tree

    def _with_bases(self, node: Node) -> Node:
        if not isinstance(node, Call):
            return node
        arguments = tuple(map(self._with_bases, node.arguments))
        if node.function != "log" or len(arguments) != 1:
            return Call(node.function, arguments)
        match self.log_base:
            case Name("e"):
                return Call("ln", arguments)
            case Number(2 | 10 as base):
                return Call(f"log{base}", arguments)
        return call("log", *arguments, self.log_base)

    def defines(self, clause: str, may_be_a_slip: bool) -> bool:
        """Notes a clause such as "let u = 2^x" or "a = 1, b = -5". At the end, y = 7 is a slip for x = 7."""
        found = [
            _DEFINITION.fullmatch(each.strip()) for each in split_outside_brackets(clause, r", |\band\b")[::2]
        ]
        meanings = {each[1]: each[2] for each in found if each}
        taken = {self.variable.lower(), "e", *(each.lower() for each in self.defined)}
        if may_be_a_slip or not all(found) or taken & {each.lower() for each in meanings}:
            return False
        for letter, text in meanings.items():
            if not wording.DISCRIMINANT.search(text) or {*"abc"} <= self.defined.keys():
                self.defined[letter] = self.expression(text)
        return True

    def stages(self, clause: str) -> list[Node]:
        """The conditions that a clause states in turn. Most state one."""
        general, *excepted = wording.EXCEPT.split(clause, maxsplit=1)
        if wording.NO_NUMBER.fullmatch(clause) or EMPTY_SET.fullmatch(re.sub(r"^\w+ *[=∈] *", "", clause)):
            return [NOTHING]
        if wording.EVERY_NUMBER.fullmatch(general):
            values = re.sub(rf"{re.escape(self.variable)} *(?:=|≠|!=)", "", "".join(excepted))
            return self.stages(f"{self.variable} != {values}") if values else [EVERYTHING]
        clause = self._respelt(clause)
        if _SET.search(clause) or _INTERVAL.fullmatch(clause):
            with suppress(Unreadable):
                return [read_region(re.sub(r"(?<=[)\]]) *, *(?=[(\[])", " U ", clause), self.variable)]
        return self._joined(split_outside_brackets(clause, _JOINS)) if clause else []

    def _respelt(self, clause: str) -> str:
        name = re.escape(self.variable)
        clause = re.sub(
            rf"\b{name}_?(?:[({{]?1[,/] ?2[)}}]?|[1-4]|\{{[1-4]\}})(?= *[=≈])", self.variable, clause
        )
        clause = re.sub(rf"\b({name}) (?:is equal to|equals|is) ", r"\1 = ", clause)
        if re.match(rf"{name} *=", clause):
            # Two answers may stand side by side, as in x = 3   x = -2.
            clause = re.sub(rf"(?<=[\d)])\s+(?:/ )?(?={name} *=)", " or ", clause)
        clause = re.sub(r"^[SL] *= *(?=\\?\{|[][(R])", "", clause)
        if clause.startswith(("=", "≈")) and re.search("[<>≤≥]", clause):
            clause = clause[1:]
        if wording.DISCRIMINANT.search(clause) and not {*"abc"} <= {*self.defined, self.variable}:
            sides = [each for each in clause.split("=") if not wording.DISCRIMINANT.search(each)]
            return "=".join(sides) if len(sides) > 1 else ""
        # The solutions of an equation may be listed as [2, 3], which is otherwise an interval.
        may_be_listed = self.subject is Subject.EQUATION and not re.search("inf|oo|∞|U", clause)
        listed = may_be_listed and _BRACKETED_LIST.fullmatch(clause)
        if listed and split_outside_brackets(listed[2], "[,;]")[1:] and not re.match(r"[^(]*\)", listed[2]):
            return (listed[1] or "") + re.sub("[,;]", ", ", listed[2])
        # A restriction in brackets, as in x = 3 (x ≠ 2).
        return re.sub(rf" \(({name} *(?:[≠<>≤≥]|!=)[^()]*)\)$", r", \1", clause)

    def _joined(self, pieces: list[str]) -> list[Node]:
        """`pieces` has a joining word or a comma between each two relations."""
        chains: list[_Chain] = []
        others: list[tuple[str, Node]] = []
        for join, text in zip(["", *pieces[1::2]], pieces[::2], strict=True):
            for position, node in enumerate(self._cases(text.strip()) if text.strip() else ()):
                chain = self._chain(node)
                if chain and len(chain) == 1 and others and _is_an_exclusion(others[-1][1]):
                    others.append(("and", call("!=", Name(self.variable), chain[0])))
                elif chain:
                    chains.append(chain)
                else:
                    word = "and" if _is_an_exclusion(node) else "or" if position else join.lower()
                    others.append((word, self._inequality(node)))
        if len(chains) + len(others) > _MAX_CASES:
            raise Unreadable(f"It has more than {_MAX_CASES} cases.")
        if not chains:
            return [_grouped(others)] if others else []
        if not others:
            return self._equations(chains)
        either = any(word == "or" for word, _ in others) or (others[0][0] == "" and pieces[1].lower() == "or")
        return [call("or" if either else "and", each, _grouped(others)) for each in self._equations(chains)]

    def _cases(self, text: str) -> list[Node]:
        """The relation, or the two that ± stands for."""
        if re.match(rf"{re.escape(self.variable)} *=", text):
            text = text.replace("+-", "±")
        signed = _PLUS_OR_MINUS.sub("±", text).replace("+-", "+ -")
        texts = dict.fromkeys(signed.replace("±", one).replace("∓", other) for one, other in ("+-", "-+"))
        return [
            self._after_an_equals_sign(each[1:]) if each[0] in "=≈" else self._parsed(each) for each in texts
        ]

    def _after_an_equals_sign(self, text: str) -> Node:
        """A line such as "= 7" goes on from the last, but "= 2x = 14" is an equation of its own."""
        tree = self._parsed(text)
        sides = self._chain(tree)
        if sides and (len(sides) == 1 or not any(self.variable in names_in(each) for each in sides)):
            return joined("and", (call("==", *pair) for pair in pairwise([self.left, *sides])))
        return tree

    def _chain(self, node: Node) -> _Chain | None:
        match node:
            case Call("==", sides):
                return [*map(one_side, sides)]
            case Call("and", [first, Call("==", [_, last])]):
                return [*start, one_side(last)] if (start := self._chain(first)) else None
        return None if uses(node, *COMPARISONS) else [one_side(node)]

    def _inequality(self, node: Node) -> Node:
        if isinstance(node, Call) and node.function in ("and", "or"):
            return Call(node.function, tuple(map(self._inequality, node.arguments)))
        if isinstance(node, Call) and node.function in COMPARISONS:
            return Call(node.function, tuple(map(one_side, node.arguments)))
        raise Unreadable("A comparison stands where a number belongs.")

    def _equations(self, chains: list[_Chain]) -> list[Node]:
        """Each stage of the chains in step. A bare value, as in x = 2 or 3, belongs to the last stage."""
        if len(chains[0]) == 1:
            if any(self.variable in names_in(chain[0]) for chain in chains if len(chain) == 1):
                raise Unreadable("It has only one side. Write both, with a sign such as = between them.")
            chains[0].insert(0, Name(self.variable))
        equations, values = [], []
        for chain in chains:
            if len(chain) == 1:
                values.append(call("==", self.left, chain[0]))
                continue
            self.left = chain[0]
            if any(self.variable in names_in(each) for each in chain[1:-1]):
                equations.append([joined("and", (call("==", *pair) for pair in pairwise(chain)))])
            else:
                equations.append([call("==", chain[0], side) for side in chain[1:]])
        stages = [
            [each[min(turn, len(each) - 1)] for each in equations] for turn in range(max(map(len, equations)))
        ]
        # In x = (5 ± 1)/2 = 3 or 2, both cases have been given the 3.
        is_shared = len(equations) > 1 and len(set(stages[-1])) == 1
        stages = stages[-1:] if values and not is_shared else stages
        return [joined("or", dict.fromkeys(each)) for each in (*stages[:-1], [*stages[-1], *values])]


def _is_an_exclusion(node: Node) -> bool:
    return isinstance(node, Call) and node.function == "!="


def _grouped(relations: list[tuple[str, Node]]) -> Node:
    """Joins inequalities by the word before each. "and" binds more tightly than "or"."""
    groups = [[relations[0][1]]]
    for word, node in relations[1:]:
        if word in ("or", ","):
            groups.append([])
        groups[-1].append(node)
    cases = tuple(joined("and", each) for each in groups)
    words = {word for word, _ in relations[1:]}
    return Call(COMMA, cases) if "," in words and "or" not in words else joined("or", cases)
