"""Splits typed mathematics into the grammar's tokens. Where to split depends on the letters in use."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, NoReturn

from workings.autograder.reading.notation import vocabulary
from workings.autograder.reading.notation.characters import SEVERAL_RESULTS, Unreadable
from workings.autograder.reading.notation.vocabulary import Meaning
from workings.solutions.language.expression import MAX_DEPTH, ExpressionError

MAX_BARS = 16

_SPACE = re.compile(r"(?:\s|~|\\[,;:! ]|\\q?quad)+")
# LaTeX that only sizes or encloses, and Python's module names.
_DECORATION = re.compile(
    r"\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![a-zA-Z])|\\[][()]|\$|\b(?:math|np|numpy|sympy|sp|torch)\."
)
_STYLED = re.compile(r"\\(?:math[a-z]+|text[a-z]*|operatorname)\s*\{([\w ]*)\}")
_PYTHON_LOG = re.compile(r"\b(?:math|np|numpy|sympy|sp|torch)\.log(?!\w)")
_NUMBER = re.compile(r"(?:\d+(?:\.|\{,\})?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_WITH_COMMA = re.compile(r"\d+,\d+(?![\d.]|,\d)(?:[eE][-+]?\d+)?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
_WORD = re.compile(r"\\?((?:[^\W\d_\u02c6])(?:[^\W_\u02c6]|_(?:\{\w+\})?)*)")
_COMMAND = re.compile(r"\\(?:cdot(?!s)|times|[a-zA-Z]+)")
_LAST_COMMA = re.compile(r",(?=\s*(?:$|[])]))")
_LOG_BASE = re.compile(r"(?:2|10)(?=\s*[(\[{|\\√]|\s+[\w.])")
_TIMES_X = re.compile(r"[xX](?=\s*(?:[\d(.√]|[a-z]+\d*\()|\s+\w)")
_AFTER_AN_INTERVAL = re.compile(r"\s*(?:$|[uU\u222a]|or|\\cup)")
# Matches the index in sqrt[3](x). If nothing follows the square brackets, they hold the radicand.
_ROOT_INDEX = re.compile(r"\[ *(?:[2-9]|1[0-2]|[nk]) *\] ?[({\w]")
# Matches combinations and permutations that are written as 52C5, 26 P 3 or 5 choose 2.
_INFIX_COUNT = re.compile(r"(?<![\w.^])(\d+) ?(?:(C|c|nCr|choose)|P|nPr) ?(\d+)(?![\w.])")
_COUNTING_LETTERS = {"c": "choose", "p": "arrange"}
# The fitted value of y, as ŷ, \hat{y} or y-hat.
_HATTED = re.compile(r"\\(?:wide)?hat *(?:\{ *([A-Za-z]) *\}|([A-Za-z]))|([A-Za-z])(?:\u0302|[-_ ]?hat\b)")
_LONGEST_WORD = 40
_STARTS_A_VALUE = ("NUMBER", "NAME", "OPEN", "BAR", "FUNCTION", "ROOT", "PAIR", "SIGN")


@dataclass(slots=True)
class Token:
    type: str
    value: str
    # There is a space before it.
    is_apart: bool = False

    @property
    def ends_a_value(self) -> bool:
        return self.type in ("NUMBER", "NAME", "CLOSE", "AFTER")


class Grouping(NamedTuple):
    """One reading of an ambiguous expression: whether an operator also covers the next factor."""

    # 1/2(3) is 1/(2*3).
    of_slash: bool
    # 2^3(4) is 2^(3*4), and likewise for a root, and for a function with no brackets.
    of_others: bool


class Unclear(Unreadable):
    """The expression is ambiguous, and has a reading for each `Grouping`."""

    def __init__(self, what: str) -> None:
        super().__init__(f"It is unclear how much comes under {what}. Add brackets or *.")


def has_cases(text: str) -> bool:
    return bool(re.search(r"\belse\b", text))


def scan(text: str, variables: tuple[str, ...], is_condition: bool) -> list[Token]:
    tokens = _Scanner(text, variables, is_condition).scan()
    _pair_bars(tokens)
    return tokens


def is_made_of_known_words(text: str, variables: tuple[str, ...]) -> bool:
    """It can be cut into tokens, and there are several."""
    try:
        return len(scan(text, variables, is_condition=False)) > 1
    except ExpressionError:
        return False


def _without_hats(text: str, variables: tuple[str, ...]) -> str:
    """A letter with a hat is the variable of that name, or else the bare letter."""

    def spelt(hatted: re.Match[str]) -> str:
        letter = hatted[1] or hatted[2] or hatted[3]
        names = (f"{letter}_hat", f"{letter}hat", letter)
        return next((name for name in names if name in variables), hatted[0])

    return unicodedata.normalize("NFC", _HATTED.sub(spelt, unicodedata.normalize("NFD", text)))


def _holds_two_entries(text: str) -> bool:
    """The text opens a bracket, which has a comma of its own."""
    depth = 0
    for character in text:
        depth += (character in "([{") - (character in ")]}")
        if depth < 1 or (depth == 1 and character == ","):
            return depth == 1
    return False


class _Scanner:
    def __init__(self, text: str, variables: tuple[str, ...], is_condition: bool) -> None:
        if variables:
            text = _without_hats(text, variables)
        else:
            text = _INFIX_COUNT.sub(lambda n: f"{'C' if n[2] else 'P'}({n[1]}, {n[3]})", text)
        self.text = _STYLED.sub(r"\\\1 ", text)
        self.variables, self.is_condition = variables, is_condition
        self.signs = vocabulary.SIGNS | vocabulary.CONDITION_SIGNS if is_condition else vocabulary.SIGNS
        self.has_cases = bool(variables) and has_cases(text)
        self.tokens: list[Token] = []
        self.position, self.is_apart = 0, False
        # For each open bracket, whether a comma in it separates entries and so is not a decimal comma.
        self.lists: list[bool] = []

    def scan(self) -> list[Token]:
        while self.position < len(self.text):
            if self._take(_SPACE) or self._take(_LAST_COMMA):
                self.is_apart = True
            elif self._take(_PYTHON_LOG):
                self._add(Meaning("FUNCTION", "python log"))
            elif not (self._take(_DECORATION) or self._number() or self._sign() or self._word()):
                raise ExpressionError(f"{self.text[self.position]} has no meaning here")
        self._refuse_a_sin()
        return self.tokens

    def _take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.text, self.position)
        self.position = match.end() if match else self.position
        return match[0] if match else ""

    def _back(self, steps: int = 1) -> Token:
        return self.tokens[-steps] if len(self.tokens) >= steps else Token("", "")

    def _add(self, meaning: Meaning) -> None:
        if meaning == ("ROOT", "sqrt") and _ROOT_INDEX.match(self.text, self.position):
            meaning = Meaning("PAIR", "root")
        if meaning.type == "OPEN":
            self.lists.append(self._opens_a_list())
            if len(self.lists) > MAX_DEPTH:
                raise ExpressionError(f"it is nested more than {MAX_DEPTH} deep")
        elif meaning.type == "CLOSE" and self.lists:
            self.lists.pop()
        self.tokens.append(Token(*meaning, self.is_apart))
        self.is_apart = False

    def _opens_a_list(self) -> bool:
        before = self._back()
        if before.type == "FUNCTION":
            return before.value in vocabulary.TAKE_SEVERAL or before.value == "python log"
        if before.type == "OPEN":
            return self.lists[-1]
        return self.is_condition and self._may_start_a_set() and ";" not in self.text

    def _may_start_a_set(self) -> bool:
        return self._back().type in ("", "OR", "AND") or self._back().value in ("in", "==", "-")

    def _number(self) -> bool:
        # In LaTeX each argument of \frac may be one bare digit, so \frac12 is a half.
        is_one_digit = self._back().type == "PAIR" or (
            self._back(2).type == "PAIR" and self._back().ends_a_value
        )
        digits = self._take(re.compile(r"\d")) if is_one_digit else ""
        if not digits and not (self.lists and self.lists[-1]):
            digits = self._take(_WITH_COMMA)
            if _THOUSANDS.fullmatch(digits):
                raise Unreadable(f"The comma in “{digits}” could mark thousands or decimals. Leave it out.")
        if digits := digits or self._take(_NUMBER):
            self._add(Meaning("NUMBER", re.sub(r"\{,\}|,", ".", digits)))
        return bool(digits)

    def _sign(self) -> bool:
        command = _COMMAND.match(self.text, self.position)
        ahead = self.text[self.position : self.position + len(r"^{\circ}")]
        sign = command[0] if command else _longest(ahead, self.signs)
        if sign not in self.signs:
            return False
        meaning = self.signs[sign]
        self.position += len(sign)
        if meaning.type == "PLUSMINUS":
            raise Unreadable(
                f"This could not be read: {sign} stands for two values. Give one, or use + or -."
            )
        if meaning.type == "RELATION" and not (self.is_condition or self.has_cases):
            raise Unreadable(f"This could not be read. {SEVERAL_RESULTS}")
        if sign == "\\sqrt" and self.text.startswith("[", self.position):
            meaning = Meaning("PAIR", "root")
        elif self.is_condition and sign in "[]":
            meaning = self._square_bracket(sign)
        elif meaning.value == "{" and self.is_condition and self._may_start_a_set():
            meaning = Meaning("OPEN", "set {")
        self._add(meaning)
        self._skip_the_space_after(sign)
        return True

    def _square_bracket(self, sign: str) -> Meaning:
        """Much of Europe writes the open interval (0, 1) as ]0, 1[."""
        if sign == "]" and not self.lists:
            return Meaning("OPEN", "(")
        if sign == "[" and self.lists and _AFTER_AN_INTERVAL.match(self.text, self.position):
            return Meaning("CLOSE", ")")
        return self.signs[sign]

    def _skip_the_space_after(self, spelling: str) -> None:
        """LaTeX needs a space to end a command, so that space says nothing of what belongs together."""
        if spelling[0] == "\\" and spelling[-1].isalpha() and self.text.startswith(" ", self.position):
            self.position += 1

    def _word(self) -> bool:
        if self._is_times_x():
            self.position += 1
            self._add(Meaning("TIMES", "*"))
            return True
        if not (match := _WORD.match(self.text, self.position)):
            return False
        word = match[1]
        exact, careless = vocabulary.words(self.variables)
        if whole := self._whole_word(word, match.end()):
            found: tuple[list[Meaning], int] | None = [whole], len(word)
        else:
            found = _split(word, exact) or _split(word.lower(), careless)
        if not found:
            self._refuse(word)
        self.position = match.start(1) + found[1]
        for meaning in found[0]:
            self._add(meaning)
        if self._back().value == "log" and (base := self._take(_LOG_BASE)):
            self._back().value += base
        self._skip_the_space_after(self.text[match.start() : self.position])
        return True

    def _is_times_x(self) -> bool:
        if (
            not self._back().ends_a_value
            or "x" in vocabulary.words(self.variables)[1]
            or "x" in self.variables
        ):
            return False
        times_a_negative = not self.variables and re.match(r"[xX]\s*-", self.text[self.position :])
        return bool(times_a_negative or _TIMES_X.match(self.text, self.position))

    def _whole_word(self, word: str, end: int) -> Meaning | None:
        """Words that count only when they stand alone, and only if no letter is spelt so."""
        if word in vocabulary.words(self.variables)[0]:
            return None
        is_a_letter = len(word) == 1 and word.lower() in vocabulary.words(self.variables)[1]
        counting = _COUNTING_LETTERS.get(word.lower()) if word.isupper() or not is_a_letter else None
        if counting and _holds_two_entries(self.text[end:].lstrip()):
            return Meaning("FUNCTION", counting)
        is_union = word == "U" and self._back().type == "CLOSE"
        if self.is_condition and (is_union or not is_a_letter):
            return vocabulary.CONDITION_WORDS.get(word.lower())
        return vocabulary.CASE_WORDS.get(word) if self.has_cases else None

    def _refuse(self, word: str) -> NoReturn:
        if self.variables:
            letters = ", ".join(self.variables)
            raise Unreadable(f"“{word}” is not one of the letters {letters}, nor a function. Use only those.")
        raise Unreadable(f"“{word}” is not a number, a unit or a calculator function. Give the number alone.")

    def _refuse_a_sin(self) -> None:
        """If the letter a is in use and stands nowhere else, asin(x) may well be a times sin(x)."""
        if "a" not in self.variables or any(token.value == "a" for token in self.tokens):
            return
        for name, inverse in vocabulary.INVERSES.items():
            if re.search(rf"(?<![a-z.]){inverse}(?!h)", self.text):
                raise Unreadable(f"{inverse} could be arc{name} or a*{name}. Write one of those.")


def _longest(text: str, known: Mapping[str, Meaning]) -> str:
    return next(
        (text[:size] for size in range(min(len(text), _LONGEST_WORD), 0, -1) if text[:size] in known), ""
    )


def _split(word: str, known: Mapping[str, Meaning]) -> tuple[list[Meaning], int] | None:
    """Splits xsinx into x, sin and x, and counts the characters used. A digit or an index ends the run."""
    meanings, position = [], 0
    while position < len(word) and word[position].isalpha():
        braced = re.match(r"([^\W_]+_)\{(\w+)\}", word[position:])
        if braced and braced[1] + braced[2] in known:
            spelling, size = braced[1] + braced[2], braced.end()
        elif spelling := _longest(word[position:], known):
            size = len(spelling)
        else:
            return None
        meanings.append(known[spelling])
        position += size
    is_indexed = word[position : position + 1] == "_" and meanings[-1].type == "NAME"
    return (meanings, position) if meanings and not is_indexed else None


def _pair_bars(tokens: list[Token]) -> None:
    """Turns each bar into an opening or a closing bracket."""
    places = [place for place, token in enumerate(tokens) if token.type == "BAR"]
    if len(places) > MAX_BARS:
        raise ExpressionError(f"it has more than {MAX_BARS} bars")
    # Each way to pair the bars so far: how many unlikely choices it makes, each bar's role, and how many are
    # still open.
    ways: list[tuple[int, tuple[str, ...], int]] = [(0, (), 0)]
    for done, place in enumerate(places, start=1):
        after = tokens[place + 1].type if place + 1 < len(tokens) else ""
        longer = []
        for strain, roles, depth in ways:
            before = tokens[place - 1]
            follows_a_value = place > 0 and (
                roles[-1] == "CLOSE" if before.type == "BAR" else before.ends_a_value
            )
            if follows_a_value and depth:
                longer.append((strain, (*roles, "CLOSE"), depth - 1))
            if after in _STARTS_A_VALUE and depth < len(places) - done:
                # Opening a bar between a value and a sign is unlikely: nobody means |x|-2|y| to hold |-2|.
                longer.append((strain + (follows_a_value and after == "SIGN"), (*roles, "OPEN"), depth + 1))
        ways = longer
    best = sorted(way for way in ways if not way[2])[:2]
    if not best:
        raise ExpressionError("a bar | has no partner")
    if len(best) == 2 and best[0][0] == best[1][0]:
        raise Unreadable("The bars could pair up in two ways. Write abs( ) for each pair.")
    for place, role in zip(places, best[0][1], strict=True):
        tokens[place].type = role
