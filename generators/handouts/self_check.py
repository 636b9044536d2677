"""The check that runs in a student's notebook. This file's text is copied into each handout.

It imports the standard library alone. The marker reads far more spellings than this does, so whatever is
not spelt plainly is passed over.
"""

import ast
import dis
import json
import os
import re
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
# A comma between two digits may be a decimal comma, unless both numbers have a point.
NUMBERS = re.compile(rf"{NUMBER}(?:,\s+{NUMBER})*|-?[0-9]*\.[0-9]+(?:,-?[0-9]*\.[0-9]+)+")
LETTERS = re.compile(r"[a-l](?:[\"']?,\s*[\"']?[a-l])*")
# Python and the marker disagree about such spellings as 2^3, 0,5, [1 -2] and 1; 2.
TWO_MEANINGS = re.compile(r"[\^;%]|\d,\d|[\w.)]\s+[-+]\S|,\s*\n|\band\b")
LINE = r"(?ims)^[ \t]*{}[ \t]*[=:](.*?)(?=^[ \t]*q\d+_\w+[ \t]*[=:]|\Z)"
NOT_DRAWN = r"(?m)(?:\A|^q\d+_\w+ *=.*\n)\s*{} *= *plt.show\(\)"
COMMENT = re.compile(r"(\"[^\"]*\"|'[^'\n]*')|#.*")
# The marker runs the saved cells from top to bottom, on another computer, with nobody there.
READS_A_FILE = r"open|read_\w+|loadtxt|genfromtxt|urlopen|requests|getoutput"
OUT_OF_REACH = {
    r"input|getpass|ipywidgets": "asks you to type or click, and nobody is there when it is marked",
    READS_A_FILE: "needs a file that the marker lacks",
    r"_+|_[0-9]+|Out": "uses a cell's output, which the marker will not have",
}


def obeys(rule: str, limits: list[float], numbers: list[float], slack: list[float]) -> bool:
    spans = [(number - room, number + room) for number, room in zip(numbers, slack, strict=True)]
    lows, highs = [low for low, _ in spans], [high for _, high in spans]
    if rule == "between":
        return min(highs) >= limits[0] and max(lows) <= limits[1]
    if rule == "total":
        return sum(lows) - 1e-9 <= limits[0] <= sum(highs) + 1e-9
    if rule == "whole":
        return all(min(number % 1, -number % 1) < 1e-6 for number in numbers)
    pairs = [(limit, *span) for limit, span in zip(limits or range(len(spans)), spans, strict=False)]
    if rule == "signs":
        return all(max(sign * low, sign * high) >= 0 for sign, low, high in pairs)
    return not any(rank > other and high < low for rank, _, high in pairs for other, low, _ in pairs)


def judge_numbers(form: dict[str, Any], text: str) -> tuple[str, str]:
    # Much of Europe writes the count 41274 as 41.274.
    if not NUMBERS.fullmatch(text) or (form.get("counts") and re.search(r"\d\.\d{3}\b", text)):
        return "unjudged", ""
    if form.get("needs_unit"):
        return "shape", "Type the unit after the number, with quotes round them both."
    numbers = [float(each) for each in text.split(",")]
    if len(numbers) != form.get("length", len(numbers)):
        return "shape", f"Count the numbers: you gave {len(numbers)}, not {form['length']}."
    least, share = form.get("slack", (0, 0))
    slack = [max(least, share * abs(number)) for number in numbers]
    for rule, limits, wording in form.get("rules", ()):
        if not obeys(rule, [float(each) for each in limits], numbers, slack):
            return "advice", f"In a right answer, {wording}. The slip may be here or in an earlier step."
    return "fine", ""


def judge_letters(form: dict[str, Any], text: str) -> tuple[str, str]:
    if not LETTERS.fullmatch(text.lower()):
        return "unjudged", ""
    given, letters = re.findall("[a-l]", text.lower()), form["letters"]
    if not set(given) <= set(letters):
        return "shape", f"The letters go from a to {letters[-1]}."
    if form.get("use") == "one" and len(set(given)) > 1:
        return "shape", "Pick one letter."
    if form.get("use") == "each" and sorted(given) != list(letters):
        return "shape", f"Use each of the {len(letters)} letters once."
    return "fine", ""


def judge_lines(text: str) -> tuple[str, str]:
    for number, line in enumerate(lines_of(text), start=1):
        # An interval may be written [0, 1[.
        if sum(map(line.count, "([")) > sum(map(line.count, ")]")) and line[-1] != "[" and len(line) > 1:
            return "shape", f"Line {number} has a bracket that is never closed."
    return "unjudged", ""


def lines_of(text: str) -> list[str]:
    return [each.strip(" \t\"'") for each in text.split("\n") if each.strip(" \t.\"'")]


def judge(form: dict[str, Any], text: str) -> tuple[str, str]:
    """A finding, and what to tell the student about it."""
    if not text.strip(" \t\n.\"'[],"):
        return "blank", "Nothing is filled in yet."
    if text[0] + text[-1] in ("[]", "()"):
        text = text[1:-1]
    text = text.strip().strip("\"'")
    if "lines" in form:
        return judge_lines(text)
    if "numeric" in form:
        return judge_numbers(form, text)
    return judge_letters(form, text) if "letters" in form else ("unjudged", "")


def spell(value: Any) -> str:
    """Empty unless the value is plainly a number, a text or a list of these."""
    value = value.tolist() if type(value).__module__ == "numpy" else value
    entries = value if type(value) in (list, tuple) else [value]
    is_plain = all(isinstance(each, (int, float, str)) for each in entries)
    return ", ".join(map(str, entries)) if is_plain else ""


def names_in(code: Any) -> tuple[list[str], list[str], list[str]]:
    """The notebook's names that some code reads, those that it sets, and its attributes and imports."""
    reads: list[str] = []
    sets: list[str] = []
    words: list[str] = []
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in sets:
            reads.append(step.argval)
        elif step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            sets.append(step.argval)
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_NAME", "IMPORT_FROM"):
            words.append(step.argval)
        elif hasattr(step.argval, "co_code"):
            inner = names_in(step.argval)
            reads, words = reads + inner[0], words + inner[2]
    return reads, sets, words


class Origins:
    """Which statement set each name, and what that statement read."""

    def __init__(self, files: tuple[str, ...]) -> None:
        # The data files that the marker has too.
        self.files = files
        self.made: dict[str, dict[str, Any]] = {}
        # The statements of each cell when it was last run, by the cell's id.
        self.cells: dict[str, list[str]] = {}
        self.is_seeded = False

    def note(self, source: str, cell: str, failed_line: int = 0) -> None:
        self.cells[cell] = []
        # One line that is not Python, such as 73%, does not stop the marker from running the others.
        for pieces in ([source], source.split("\n")):
            for piece in pieces:
                with suppress(SyntaxError, ValueError), warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    for node in ast.parse(piece).body:
                        self.add(node, cell, node.lineno <= failed_line <= (node.end_lineno or 0))
            if self.cells[cell]:
                return

    def add(self, node: Any, cell: str, failed: bool) -> None:
        reads, sets, words = names_in(compile(ast.Module([node], []), "", "exec"))
        if not sets and {"append", "extend", "update"} & set(words):
            sets = reads[:1]
        needs = {name: self.made[name] for name in reads if name in self.made}
        words += [name for name in reads if name not in needs]
        if any(name in ast.dump(node) for name in self.files):
            words = [each for each in words if not re.fullmatch(READS_A_FILE, each)]
        faults = [why for each, why in OUT_OF_REACH.items() if any(re.fullmatch(each, w) for w in words)]
        self.is_seeded |= "seed" in words + reads or bool(re.search(r"default_rng\([^)]", ast.unparse(node)))
        if (
            "random" in words + reads
            and not self.is_seeded
            and not isinstance(node, (ast.Import, ast.ImportFrom))
        ):
            faults.append("draws random numbers with no seed, so the marker would get others")
        # Python stops at many written answers that the marker can read.
        if (
            failed
            and not all(re.match(r"q\d", name) for name in [*sets, *needs])
            and "BitXor" not in ast.dump(node)
        ):
            faults.append("stops with an error")
        self.cells[cell].append(text := ast.dump(node))
        made = {"cell": cell, "text": text, "needs": needs, "faults": faults}
        self.made.update(dict.fromkeys(sets, made))

    def fault(self, answer: str, order: list[str], has_letters: bool) -> str:
        """Why the marker would not get the value that Python has here."""
        waiting, seen = [self.made[answer]] if answer in self.made else [], set()
        for made in waiting:
            if made["faults"]:
                return f"This code {made['faults'][0]}. Mend it, or type the answer itself."
            for name, need in made["needs"].items():
                # A formula's letters are its own, whatever Python holds under those names.
                if id(need) in seen or (has_letters and made is waiting[0] and len(name) == 1):
                    continue
                if need["text"] not in self.cells[need["cell"]]:
                    return f"The code that set {name} has been changed or deleted. Run all the cells again."
                if {need["cell"], made["cell"]} <= set(order) and order.index(need["cell"]) > order.index(
                    made["cell"]
                ):
                    return (
                        f"{name} is set further down, and the marker goes from the top. Move it up, and save."
                    )
                seen.add(id(need))
                waiting.append(need)
        return ""


def saved_order() -> list[str]:
    """The ids of the cells, where Jupyter says which file this is."""
    with suppress(Exception):
        saved = Path(Path(os.environ["JPY_SESSION_NAME"]).name)
        return [cell["id"] for cell in json.loads(saved.read_bytes())["cells"]]
    return []


class Checker:
    def __init__(self, notebook: dict[str, Any], forms: str, *files: str) -> None:
        self.notebook = notebook
        self.forms = dict(json.loads(line) for line in forms.strip().splitlines())
        # The answers as each cell left them, by the cell's text. None if the cell failed.
        self.values: dict[str, dict[str, Any] | None] = {}
        self.shell: Any = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        self.origins = Origins(files)
        if self.shell:
            for position, source in enumerate(self.shell.history_manager.input_hist_parsed):
                self.origins.note(source, str(position))
            self.shell.events.register("pre_run_cell", self.forget_deleted)
            self.shell.events.register("post_run_cell", self.remember)

    def forget_deleted(self, *_: Any) -> None:
        with suppress(AttributeError, KeyError):
            self.origins.cells.update(
                {each: [] for each in self.shell.kernel.get_parent()["metadata"]["deletedCells"]}
            )

    def remember(self, ran: Any) -> None:
        if ran and ran.info:
            answers = {name: value for name, value in self.notebook.items() if name.startswith("q")}
            self.values[ran.info.raw_cell.strip()] = answers if ran.success else None
            trace, line = getattr(getattr(ran, "error_in_exec", None), "__traceback__", None), 0
            while trace and not line:
                line, trace = trace.tb_lineno * (trace.tb_frame.f_globals is self.notebook), trace.tb_next
            source = getattr(self.shell, "transform_cell", str)(ran.info.raw_cell)
            self.origins.note(source, getattr(ran.info, "cell_id", None) or source, line)

    def look(self, form: dict[str, Any]) -> tuple[str, str, str, bool]:
        """The answer, its finding, the message, and whether its cell failed."""
        name = form["name"]
        for cell in reversed(self.shell.history_manager.input_hist_raw if self.shell else []):
            if lines := re.findall(LINE.format(name), COMMENT.sub(r"\1", cell)):
                text, values = lines[-1].strip(), self.values.get(cell.strip(), {})
                is_undrawn = re.search(NOT_DRAWN.format(name), COMMENT.sub(r"\1", cell))
                finding = judge(form, "" if is_undrawn else text)
                if finding[0] == "unjudged" and (
                    fault := self.origins.fault(name, saved_order(), "numeric" not in form)
                ):
                    return text, "code", fault, False
                value = spell(values.get(name)) if values and not TWO_MEANINGS.search(text) else ""
                if finding[0] == "unjudged" and judge(form, value)[0] not in ("blank", "unjudged"):
                    text, finding = value, judge(form, value)
                return "; ".join(lines_of(text)) if "lines" in form else text, *finding, values is None
        if name not in self.notebook:
            return "", "blank", "Not seen yet. Click in the answer box, and press Shift+Enter.", False
        value = "..." if self.notebook[name] is ... else spell(self.notebook[name]) or "?"
        return value, *judge(form, value), False

    def check(self, problem: int) -> bool:
        """Prints a line for each answer. True if there is nothing to look at again."""
        looks = [self.look(form) for form in self.forms[problem]]
        for position, (text, finding, message, _) in enumerate(looks, start=1):
            shown = " ".join(text.strip("\"'").split()) * (finding != "blank")
            sign = {"fine": "Form is fine", "unjudged": "Filled in", "blank": "BLANK"}.get(finding)
            line = (
                f"{problem}.{position}  {sign or 'LOOK AGAIN':12}  {shown[:60]}{'...' if shown[60:] else ''}"
            )
            print(f"{line}\n{' ' * 19}{message}" if shown and message else line + message)
        if any(failed for *_, failed in looks):
            print("\nPython showed an error for your answer box. For a written answer, such as b or 73%,")
            print("that costs no marks, and quotes round it stop the error. Python code does have to run.")
        passed = not any(message for _, _, message, _ in looks)
        print(
            "\nPassed the form check." if passed else "\nAfter a change, run your answer box again.", end=" "
        )
        print("This is not a mark: the check does not know the answers.")
        return passed
