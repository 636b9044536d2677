"""Splits a cell into statements. Python's own parser would give up the whole cell at the first bad line."""

import ast
import re
import textwrap
from collections.abc import Mapping
from typing import NamedTuple

from workings.autograder.notebooks.python import parse_expression
from workings.autograder.notebooks.quotes import (
    is_all_quoted,
    is_untouched,
    lines_between_quotes,
    loosely_unquoted,
    unquoted,
)
from workings.autograder.notebooks.slots import Slot

_GAP = re.compile(r"(?:#.*\n|\n|[^\S\n]+(?:#.*)?\n)*")
# This is a fast path: nearly every answer line matches it, and needs none of the handling below.
_ORDINARY_LINE = re.compile(
    r'(\w+) = (?:(-?\d(?:[\d., -]*\d)?|\[[\d., -]*\]|[a-l](?:, [a-l])*)|("{3}|")(\w[^"\\\n]*)\3)\n'
)
_HEAD = re.compile(r"([^\S\n]*)(\w+)[^\S\n]*(?::[\w\[\], ]{0,40}=|==?|≈|:)[^\S\n]*")
_HEADS = re.compile(f"^{_HEAD.pattern}", re.MULTILINE)
_TOKEN = re.compile(r'''"""|\'\'\'|"(?:[^"\\\n]|\\.)*"|(?<!\d)'(?:[^'\\\n]|\\.)*'|#.*|\\[\s\S]|[][(){}\n;]''')
_SIMPLE_VALUE = re.compile(r"""(?:[^][(){}\n;#"'\\]*|\[[^][(){}\n;#"'\\]*\] *)\n""")
_FRESH_START = re.compile(r"\w+ *=(?!=)|(?:import|from|def|class|while) ")
_SECOND_STATEMENT = re.compile(r" *(?:\w+ *=|print\(|import )")
# A block is also known by its first word, as beginners forget the colon.
_OPENS_BLOCK = re.compile(r"\s*(?:for|while|if|def|with) [^:]*\Z")
_SAME_BLOCK = re.compile(r"(?:else|elif|except|finally)\b")
_DOTS = re.compile(r"""(?:\.\.\.|…|"{3}\.\.\."{3})\s*""")
_VALUE_BELOW = re.compile(
    r"""\s*(?=[-+−–.\d\[("'≈]|[a-lA-L](?:[,) ]+[a-lA-L])*\)? *$|e\^|(?:exp|ln|log\d*|sqrt)\()"""
    r"""(?!.*=|"{3}|'{3})""",
    re.MULTILINE,
)
_CODE_AFTER_PROSE = re.compile(
    r"^(?:import \w|from [\w.]+ import |(?:def|for|while|if) .*:$|[\w.]+\(.*\)$|[%!][a-z]"
    r"|\w+(?:, \w+)* *=(?!.*[a-z] [a-z]+ [a-z]))|^q\d+_\w+$",
    re.MULTILINE,
)
_CODE_AFTER_WORKING = re.compile(
    r"^(?:import \w|from [\w.]+ import |def |(?:for \w+ in|while) .*:$|[%!][a-z]"
    r"|(?:print|display|check|\w+\.[a-z]\w*)\([^=\n]*\)$|q\d+_\w+$|[A-Za-z]\w\w+ *=(?!=))",
    re.MULTILINE,
)
_MORE_WORKING = re.compile(r"""\s*(?:["'“=\d]|[-(|].*=)""")
_COMMENT = re.compile("#.*")
_SOURCE_CODE = re.compile(r"(?:def|import|from) ")
_COMMENT_LINE = re.compile(r"\n#.*")


class Statement(NamedTuple):
    line: int
    # As typed, without comments if it is an answer line.
    source: str
    # The remaining fields are for answer lines: which answer it is, and what follows the equals sign.
    slot: Slot | None = None
    value: str = ""
    is_quoted: bool = False
    # What was unusual about the line, as a clause for the TA.
    irregularity: str = ""


class _Span(NamedTuple):
    text: str
    end: int
    irregularity: str = ""


def split_statements(source: str, slots: Mapping[str, Slot]) -> list[Statement]:
    """`slots` is keyed by the variable in lower case."""
    return _Splitter(source + "\n", slots).split()


class _Splitter:
    def __init__(self, source: str, slots: Mapping[str, Slot]) -> None:
        self.source, self.slots = source, slots

    def split(self) -> list[Statement]:
        source = self.source
        statements: list[Statement] = []
        line, start, end = 1, 0, 0
        while (following := self._next_start(end)) is not None:
            line += source.count("\n", start, following)
            start = following
            ordinary = _ORDINARY_LINE.match(source, start)
            slot = ordinary and self.slots.get(ordinary[1].lower())
            if (
                ordinary
                and slot
                and slot.variable == ordinary[1]
                and (ordinary[4] or not slot.is_prose)
                and not slot.has_lines
            ):
                value, end = ordinary[2] or ordinary[4].strip(), ordinary.end()
                statements.append(Statement(line, ordinary[0][:-1], slot, value, not ordinary[2]))
                continue
            head = _HEAD.match(source, start)
            slot = head and self.slots.get(head[2].lower())
            if head and slot and slot.function and _SOURCE_CODE.match(source, head.end()):
                # The function is typed in place of the dots, and is read as the statements that it is.
                statement, end = Statement(line, f"{slot.variable} = ...", slot, "..."), head.end()
            # `q5_p == 0.88` below a filled line is a check, not an answer.
            elif head and slot and not ("==" in head[0] and self._has_line(statements, slot)):
                statement, end = self._answer_line(line, head, slot)
            else:
                end = self._block_end(start)
                statement = Statement(line, _dedented(source[start:end]))
            statements.append(statement)
        return statements

    @staticmethod
    def _has_line(statements: list[Statement], slot: Slot) -> bool:
        return any(each.slot is slot or slot.variable in each.source for each in statements[-20:])

    def _next_start(self, position: int) -> int | None:
        if position and self.source[position - 1] == ";":
            return position
        gap = _GAP.match(self.source, position)
        return gap.end() if gap and gap.end() < len(self.source) else None

    def _answer_head(self, position: int) -> re.Match[str] | None:
        head = _HEAD.match(self.source, position)
        return head if head and head[2].lower() in self.slots else None

    def _next_answer_line(self, position: int) -> int:
        heads = _HEADS.finditer(self.source, position)
        return next((head.start() for head in heads if head[2].lower() in self.slots), len(self.source))

    def _block_end(self, start: int) -> int:
        """Where a statement ends, with its indented body and its else branches."""
        text, end, _ = self._logical_line(start)
        margin = len(text) - len(text.lstrip())
        has_body = False
        while (following := self._next_start(end)) is not None and self.source[end - 1] == "\n":
            has_body = has_body or bool(_OPENS_BLOCK.match(text)) or text.rstrip().endswith(":")
            opening = self.source[following : following + margin + 10]
            is_inside = has_body and opening[: margin + 1].isspace()
            is_decorated = text.startswith("@") and not self._answer_head(following)
            if not (is_inside or is_decorated or _SAME_BLOCK.match(opening, margin)):
                break
            text, end, _ = self._logical_line(following)
        return end

    def _logical_line(self, start: int, is_answer: bool = False) -> _Span:
        """One line, or several held together by brackets or quotes. It never swallows an answer line."""
        source, pieces, depth = self.source, [], 0
        position = kept_from = start
        last = ""
        while token := _TOKEN.search(source, position):
            sign, last = token[0], source[position : token.start()].rstrip()[-1:] or last
            position = token.end()
            if sign[0] == "#":
                pieces.append(source[kept_from : token.start()])
                kept_from = position
                continue
            if sign in ('"""', "'''"):
                if (closed_at := self._string_end(sign, position)) is None:
                    end = self._next_answer_line(position)
                    pieces.append(_COMMENT_LINE.sub("", source[kept_from:end]))
                    return _Span("".join(pieces), end, "has a quote that is never closed")
                position = closed_at
            elif sign[-1] == "\n":
                is_new = last not in ",([{" and _FRESH_START.match(source, position)
                if (not depth and sign == "\n") or is_new or self._answer_head(position):
                    break
                continue
            elif sign == ";" and is_answer and not depth and _SECOND_STATEMENT.match(source, position):
                break
            depth = max(0, depth + (sign in "([{") - (sign in ")]}"))
            last = sign[-1]
        pieces.append(source[kept_from:position])
        return _Span("".join(pieces), position, "has a bracket that is never closed" if depth else "")

    def _string_end(self, quotes: str, start: int) -> int | None:
        end = self.source.find(quotes, start)
        if end < 0:
            return None
        last_line = self.source.rfind("\n", start, end) + 1
        if last_line and (head := self._answer_head(last_line)) and end - head.end() in (0, 1):
            # These quotes open the next answer.
            return None
        end += 3
        while self.source[end] == quotes[0]:
            end += 1
        return end

    def _answer_line(self, line: int, head: re.Match[str], slot: Slot) -> tuple[Statement, int]:
        if simple := _SIMPLE_VALUE.match(self.source, head.end()):
            text, end, irregularity = simple[0], simple.end(), ""
        else:
            text, end, irregularity = self._logical_line(head.end(), is_answer=True)
        value = text.rstrip("; \t\n\\").strip()
        inside = unquoted(value)
        if slot.has_lines:
            if not _builds_text(value):
                inside, end, irregularity = self._lines(head.end(), _Span(value, end, irregularity))
        elif not slot.is_prose:
            value, end, irregularity = self._with_lines_below(_Span(value, end, irregularity))
            inside = unquoted(value)
        elif (inside is None and not _may_be_code(value)) or is_untouched(value):
            inside, end, irregularity = self._loose_prose(head.end(), _Span(value, end, irregularity))
        if head[2] != slot.variable:
            irregularity = f"is spelt {head[2]}"
        elif head[1] and not irregularity and self.source[head.start() - 1] != ";":
            irregularity = "is indented"
        source = f"{slot.variable} = {value}"
        return Statement(
            line, source, slot, value if inside is None else inside, inside is not None, irregularity
        ), end

    def _with_lines_below(self, first: _Span) -> _Span:
        """Takes in a value typed after the dots, or begun or carried on below the line."""
        value, end, irregularity = first
        if value[-1:].isdigit() and value[0] not in ".…" and "\\" not in value:
            return first
        if dots := _DOTS.match(value):
            value = value[dots.end() :]
            irregularity = irregularity or "is typed after the dots"
        pieces = [value] if value else []
        while not pieces or pieces[-1].endswith((",", "+", "-", "*", "/")):
            if not (below := _VALUE_BELOW.match(self.source, end)):
                break
            text, end, _ = self._logical_line(below.end())
            pieces.append(text.strip())
            irregularity = "is typed on the line below"
        return _Span(" ".join(pieces).replace("\\\n", " "), end, irregularity)

    def _lines(self, start: int, first: _Span) -> _Span:
        """A working runs on to the next answer line or to plain code, wherever its quotes have been put.

        Its lines look like Python's assignments, so only closed quotes that hold something end it sooner.
        """
        inside = unquoted(first.text)
        is_closed = inside and not is_untouched(inside) and not _MORE_WORKING.match(self.source, first.end)
        if inside and is_closed and ("\n" in inside or "\n" not in first.text):
            return _Span(inside, first.end, first.irregularity)
        end = max(self._next_answer_line(self.source.index("\n", start)), first.end)
        if code := _CODE_AFTER_WORKING.search(self.source, self.source.index("\n", start), end):
            end = code.start()
        typed = _COMMENT.sub("", self.source[start:end]).strip()
        lines = lines_between_quotes(typed)
        is_regular = not lines or "\n" not in typed or is_all_quoted(typed)
        return _Span("\n".join(lines), end, "" if is_regular else "is not between a pair of triple quotes")

    def _loose_prose(self, start: int, first: _Span) -> _Span:
        """Prose that is not between a pair of quotes runs on to the next answer line, or to code."""
        end = self._next_answer_line(start)
        if code := _CODE_AFTER_PROSE.search(self.source, self.source.index("\n", start), end):
            end = code.start()
        text = _COMMENT_LINE.sub("", self.source[start:end]).strip()
        if is_untouched(first.text):
            end = max(end, first.end)
            text = _COMMENT_LINE.sub("", self.source[first.end - 1 : end]).strip()
        elif dots := _DOTS.match(text):
            text = text[dots.end() :]
        return _Span(loosely_unquoted(text), end, first.irregularity or "is not between a pair of quotes")


def _may_be_code(prose: str) -> bool:
    """The unquoted prose is a name or builds a string.

    Parsing is no test: `it is flatter` is valid Python.
    """
    tree = parse_expression(prose)
    is_built = isinstance(tree, ast.JoinedStr | ast.Call | ast.BinOp) and ('"' in prose or "'" in prose)
    return is_built or isinstance(tree, ast.Name)


def _builds_text(value: str) -> bool:
    """The value is a name or Python that makes a string, and not the first line of a working."""
    tree = parse_expression(value)
    is_built = isinstance(tree, ast.JoinedStr | ast.Call | ast.BinOp) and ('"' in value or "'" in value)
    return is_built or isinstance(tree, ast.Name | ast.Subscript)


def _dedented(statement: str) -> str:
    return (textwrap.dedent(statement) if statement[0].isspace() else statement).strip()
