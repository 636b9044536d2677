"""How the hints of one part refer to its givens and to earlier parts, and which numbers they may print."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from string import ascii_lowercase, ascii_uppercase

from workings.solutions.definition.yaml_source import Source
from workings.solutions.explaining.question_text import (
    Mention,
    asked_symbols,
    coefficients_in,
    mentions,
    shown_givens,
    sources_of,
)
from workings.solutions.explaining.quoting import Quotation, question_in
from workings.solutions.formulas.trees import call, number
from workings.solutions.key import Key
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import Call, Name, Node, Number, names_in
from workings.solutions.language.library import resolve
from workings.solutions.language.printing import as_latex, is_symbol
from workings.solutions.language.quantity import Quantity
from workings.solutions.language.shapes import is_matrix
from workings.solutions.rendering.filled_text import SLOT, Scope, show
from workings.solutions.rendering.sign_cleanup import MATHS
from workings.solutions.variant import styles_of, values_of

# These letters would be read as a constant, an operator or a digit.
_MISLEADING = frozenset("deiloIO")
_ONE_SYMBOL = re.compile(
    r"(?:\\text\{[^{}]*\}|\\[A-Za-z]+(?:\{\w\})?|[A-Za-z])(?:_\w|_\{\w+\})?'*(?:\([^()]*\))?"
)


def is_one_symbol(latex: str) -> bool:
    return bool(_ONE_SYMBOL.fullmatch(latex))


def in_a_list(phrases: Iterable[str]) -> str:
    *first, last = phrases
    if not first:
        return last
    return f"{', '.join(first)}{',' if len(first) > 1 else ''} and {last}"


def quoted_ask(key: Key, name: str) -> str:
    return f"“{key.givens.fill(question_in(key.graph.steps[name].ask or Source('')))}”"


class Wording:
    def __init__(self, key: Key, name: str) -> None:
        self.key, self.graph, self.name = key, key.graph, name
        self._mentions = mentions(key.graph, name)
        self._symbols: dict[str, str] = {}
        # The symbols that were made up here, and so must be explained.
        self._invented: set[str] = set()

    # Numbers

    @cached_property
    def printed(self) -> frozenset[str]:
        """The givens that a student can read in full."""
        values, found = self.key.givens.values, set(shown_givens(self.graph, self.name))
        trees = {each.tree for each in self._mentions if each.is_printed}
        for name, value in values.items():
            if isinstance(value, tuple) and all(
                call("at", Name(name), number(x + 1)) in trees for x in range(len(value))
            ):
                found.add(name)
        for each in self._mentions:
            if (
                isinstance(each.place, Quotation)
                and not each.is_printed
                and not names_in(each.tree) <= values.keys()
            ):
                digits = re.findall(r"\d+(?:\.\d+)?", self._filled(each.place.words, each))
                alone = coefficients_in(each.tree, frozenset(values))
                found |= {x for x in alone if show(values[x], self.key.givens.style(x)).lstrip("-") in digits}
        # A column or a row that is printed as a matrix is shown as well.
        found |= {
            x.name
            for each in trees
            if isinstance(each, Call)
            and each.function == "transpose"
            and isinstance(x := each.arguments[0], Name)
        }
        return frozenset(found | (self.graph.constants.keys() - values.keys()))

    @cached_property
    def literals(self) -> dict[float, str]:
        """The numbers that the author has typed into the question itself, with their spellings."""
        texts = f"{self.graph.definition.statement} {self.graph.steps[self.name].ask or ''}"
        return {float(each): each for each in re.findall(r"(?<![\w.^_])\d+(?:\.\d+)?", SLOT.sub("", texts))}

    def as_printed(self, tree: Node) -> Node | None:
        """A number that is printed in place of this, or arithmetic on one, as 25 / 100 is for 25%."""
        for each in self._mentions:
            if (
                not each.is_printed
                or isinstance(each.tree, Name)
                or not names_in(each.tree) <= self.key.givens.values.keys()
            ):
                continue
            match each.tree:
                case _ if each.tree == tree:
                    undo = None
                case Call("*", [Number() as factor, inside]) | Call("*", [inside, Number() as factor]) if (
                    inside == tree
                ):
                    undo = factor
                case _:
                    continue
            if isinstance(value := calculate(resolve(each.tree), self.key.givens.values), Quantity):
                return call("/", Number(value.value), undo) if undo else Number(value.value)
        return None

    # Words

    def _filled(self, text: Source, mention: Mention) -> str:
        if not mention.is_shared or not self.graph.block:
            return self.key.givens.fill(text)
        givens = {str(name): given for name, given in self.graph.block.givens.items()}
        return Scope(values_of(self.key.variant.shared, givens), styles_of(givens)).fill(text)

    def mentions_of(self, given: str) -> list[Mention]:
        """Where the given is shown, or else where something that is computed from it is."""
        whole = [each for each in self._mentions if each.tree == Name(given)]
        if whole:
            return [max(whole, key=lambda each: each.is_printed)]
        partly = [each for each in self._mentions if given in names_in(each.tree)]
        sources = sources_of(self.graph)
        derived = [
            each for each in self._mentions if any(given in sources.get(x, ()) for x in names_in(each.tree))
        ]
        found = partly or derived[:1]
        return [each for each in found if isinstance(each.place, Quotation)] or found

    def _phrase(self, mention: Mention) -> str:
        if isinstance(mention.place, Quotation):
            return f"“{self._filled(mention.place.words, mention)}”"
        return self._filled(mention.place, mention)

    def phrases(self, givens: Iterable[str]) -> list[str]:
        """The question's own words for these givens, in its order. Neighbouring quotations are joined."""
        wanted, joined = [each for given in givens for each in self.mentions_of(given)], list[Mention]()
        for mention in (each for each in self._mentions if each in wanted):
            place, last = mention.place, joined[-1].place if joined else None
            if (
                isinstance(place, Quotation)
                and isinstance(last, Quotation)
                and place.text == last.text
                and place.start <= last.end - last.ends_a_sentence
            ):
                joined[-1] = mention._replace(
                    place=Quotation(place.text, min(place.start, last.start), max(place.end, last.end))
                )
            else:
                joined.append(mention)
        return list(dict.fromkeys(map(self._phrase, joined)))

    def answer_to(self, name: str) -> str:
        return f"your answer to {quoted_ask(self.key, name)}"

    def meaning(self, name: str) -> str:
        """What a symbol stands for, as it follows the symbol. Empty if the question gives no way to say."""
        return " ".join(self._meaning(name)).strip()

    def _meaning(self, name: str) -> tuple[str, str]:
        """What it is, and where the question says so."""
        if name in self.graph.asked:
            return f"is {self.answer_to(name)}", ""
        if not (places := self.mentions_of(name)):
            return "", ""
        phrase, value = in_a_list(self.phrases([name])), self.key.values[name]
        if name not in self.printed:
            return f"comes from {phrase}", ""
        if not isinstance(places[0].place, Quotation):
            return f"is {phrase}", ""
        if isinstance(value, tuple):
            return f"is the {'matrix' if is_matrix(value) else 'list'}", f"in {phrase}"
        return f"is the {show(value, self.key.givens.style(name)).replace('-', '−')}", f"in {phrase}"

    def legend(self, names: Iterable[str]) -> str:
        """Explains those of their symbols that were made up here. A quotation is given only once."""
        by_place: dict[str, list[str]] = {}
        for name in filter(self._invented.__contains__, names):
            what, place = self._meaning(name)
            by_place.setdefault(place or f"\0{name}", []).append(f"${self.symbol(name)}$ {what}")
        clauses = [
            in_a_list(each) + ("" if place[0] == "\0" else f" {place}") for place, each in by_place.items()
        ]
        return in_a_list(clauses) if clauses else ""

    # Symbols

    def symbol(self, name: str) -> str:
        """The LaTeX for a given or a step: the question's own symbol or word, or else a letter."""
        if name not in self._symbols:
            taken = {*self._symbols.values(), *self._variables([self.name])}
            own = next((each for each in self._own_symbols(name) if each not in taken), "")
            self._invented |= set() if own else {name}
            self._symbols[name] = own or self._letter(name)
        return self._symbols[name]

    def _own_symbols(self, name: str) -> Iterator[str]:
        if name in self.graph.steps:
            # Words, or a whole expression, would read badly with an index or an argument after them.
            symbol, is_single = (
                asked_symbols(self.graph).get(name),
                isinstance(self.key.values.get(name), Quantity),
            )
            yield from (
                [symbol] if symbol and (is_single or (is_one_symbol(symbol) and "text" not in symbol)) else []
            )
        elif name not in self.key.givens.values:
            yield as_latex(Name(name), {})
        elif name in self.printed:
            places, words = self.mentions_of(name), name.rpartition(".")[2].replace("_", " ")
            yield from (
                each.symbol
                for each in places
                if each.symbol and each.tree in (Name(name), call("transpose", Name(name)))
            )
            # The id must be the word that the question itself puts next to the number, or over its column.
            word = re.escape(words)
            beside = rf"(?i)\b{word}:? (?:of |is |are )?-?\d|\d (?:\w+ )?{word}\b|^the table's “{word}\b"
            if (
                len(words) > 3
                and words != "times"
                and any(re.search(beside, self._phrase(each)) for each in places)
            ):
                yield rf"\text{{{words}}}"

    def _variables(self, steps: Iterable[str]) -> set[str]:
        names = (each for step in steps for each in self.graph.steps[step].own_names)
        return {as_latex(Name(each), {}) for each in names if each not in self.key.values}

    @cached_property
    def _in_use(self) -> set[str]:
        """The letters of the question's maths and of the formulas' variables."""
        texts = [self.graph.definition.statement, *(step.ask or "" for step in self.graph.steps.values())]
        maths = " ".join(
            each for text in texts for each in re.findall(MATHS, re.sub(r"\{\{.*?\}\}", "0", text))
        )
        return {*re.findall(r"\\[A-Za-z]+|[A-Za-z]", maths), *self._variables(self.graph.steps)}

    def _letter(self, name: str) -> str:
        own = name.rpartition(".")[2]
        conventional = [as_latex(Name(own), {})] if is_symbol(own) else []
        options = [*ascii_uppercase] if name in self.graph.steps else [*conventional, *ascii_lowercase]
        taken = self._in_use | _MISLEADING | {*self._symbols.values(), *asked_symbols(self.graph).values()}
        return next((each for each in options if each not in taken), f"x_{{{len(self._symbols)}}}")
