"""The conversation of `workings practice`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from workings.autograder.direct_answers import run_and_mark
from workings.autograder.marking.results import RIGHT, Verdict
from workings.autograder.sandbox.runner import Sandbox
from workings.cli.feedback import show_step, verdict_line
from workings.cli.terminal import say
from workings.course.submissions.drafts import reading_of
from workings.errors import counted
from workings.generators.draw import Drawer
from workings.generators.handouts.sheet import Question, Sheet
from workings.solutions.data_files.decoding import decode
from workings.solutions.definition.catalog import Problem
from workings.solutions.hints import hint_ladder
from workings.solutions.parts import Part
from workings.solutions.rendering.markup import as_plain
from workings.solutions.rendering.templates import as_text

_TRIES = 2
_HELP = "Type your answer and press Enter. You can also type: hint, formulas, solution, skip or quit."


class _Quit(Exception):
    pass


class _EndOfInput(_Quit):
    pass


class _Skip(Exception):
    pass


def _ask(prompt: str) -> str:
    try:
        reply = input(prompt).strip()
    except (EOFError, KeyboardInterrupt) as cause:
        say()
        raise (_EndOfInput if isinstance(cause, EOFError) else _Quit) from None
    if not sys.stdin.isatty():
        say(reply)
    if reply.lower() in ("quit", "exit", "q"):
        raise _Quit
    return reply


def tutor(problems: Sequence[Problem], seed: int) -> None:
    say(_HELP)
    first_tries: list[bool] = []
    position = 0
    with suppress(_Quit):
        while True:
            problem = problems[position % len(problems)]
            question = Question(problem.number or position + 1, Drawer.for_seed(seed).key(problem))
            seed += 1
            try:
                outcomes = _work_through(question, first_tries)
            except _Skip:
                position += 1
                continue
            say(f"\n{as_text('solution', question)}\n")
            moves_on = all(outcomes) and len(problems) > 1
            offer = (
                "the next problem (or type again)"
                if moves_on
                else "new numbers" + (" (or type next)" if len(problems) > 1 else "")
            )
            reply = _ask(f"Press Enter for {offer}, or type quit: ").lower()
            position += reply in ("next", "n", "skip") or (moves_on and reply not in ("again", "a"))
    say(f"You got {sum(first_tries)} of {counted(len(first_tries), 'step')} right at the first try.")


def _work_through(question: Question, first_tries: list[bool]) -> list[bool]:
    say(f"\n{'-' * 60}")
    for exhibit in Sheet([question]).exhibits:
        say(as_text("exhibit", exhibit) + "\n")
    say(as_text("opening", question))
    answers: dict[str, str] = {}
    start = len(first_tries)
    for position, part in enumerate(question.parts, start=1):
        say("\n" + as_text("ask", part, f"{question.number}.{position}"))
        if part.starter:
            say("Type or paste it, then a line that says end. Or type the name of its .py file.")
        if part.control == "lines":
            say("Press Enter after each line, and twice after the last. Type undo to take a line back.")
        if part.is_prose:
            _reply(question, part, _hints(part))
            show_step(question, part)
        else:
            first_tries.append(_work_step(question, part, answers))
    return first_tries[start:]


def _work_step(question: Question, part: Part, answers: dict[str, str]) -> bool:
    """Returns whether the first readable answer was right."""
    tries, hints = 0, _hints(part)
    ask = _working if part.control == "lines" else _reply
    while tries < _TRIES and (reply := ask(question, part, hints)) is not None:
        # Any code is the student's own, on their own computer.
        with Sandbox(allow_unisolated=True) as sandbox:
            result = run_and_mark(question.key, answers | {part.name: reply}, sandbox).parts[part.name]
        say(verdict_line(result))
        if result.verdict in RIGHT:
            # No later step depends on a function, so it is left out and is not run again.
            answers |= {} if part.starter else {part.name: reply}
            return not tries
        tries += result.verdict not in (Verdict.UNREADABLE, Verdict.BLANK)
        if tries < _TRIES:
            say("  Try again.")
    show_step(question, part)
    return False


def _hints(part: Part) -> Iterator[str]:
    """One rung of the ladder each time, and then the top one again."""
    ladder = [as_plain(each) for each in hint_ladder(part)]
    for position, hint in enumerate(ladder, start=1):
        yield f"Hint {position} of {len(ladder)}: {hint}" if ladder[1:] else f"Hint: {hint}"
    while True:
        yield f"Hint: {ladder[-1]} There are no more hints, but you can type formulas or solution."


def _working(question: Question, part: Part, hints: Iterator[str]) -> str | None:
    """The lines up to an empty one. A line that cannot be read is asked for again."""
    lines: list[str] = []
    while True:
        try:
            line = _reply(question, part, hints, f"{len(lines) + 1}> ")
        except _EndOfInput:
            if not lines:
                raise
            line = ""
        if line is None or line.lower() in ("", "end", "done"):
            return None if line is None else "\n".join(lines)
        if line.lower() == "undo":
            del lines[-1:]
        # The remark stands for the lines to come, as a last line may not define a letter.
        elif fault := reading_of(part, "\n".join([*lines, line, "#"])).fault:
            say(f"  {fault} Type it again.")
        else:
            lines.append(line)


def _reply(question: Question, part: Part, hints: Iterator[str], prompt: str = "> ") -> str | None:
    """None if the student asks for the solution."""
    while True:
        reply = _ask(prompt)
        match reply.lower():
            case "solution":
                return None
            case "skip" | "next":
                raise _Skip
            case "hint" | "?":
                say(f"  {next(hints)}")
            case "formulas":
                for name, line in Sheet([question]).formulas.items():
                    say(f"  {name}: {as_plain(line)}")
            case "help":
                say(_HELP)
            case _:
                return _source(reply) if part.starter else reply


def _source(first_line: str) -> str:
    if first_line.endswith(".py"):
        try:
            return decode(Path(first_line).expanduser().read_bytes())
        except OSError as error:
            say(f"  {first_line} cannot be read ({error.strerror}). Check the name.")
            return ""
    lines = [first_line]
    with suppress(EOFError):
        while lines[0] and (line := input("  ")).strip().lower() != "end":
            lines.append(line)
    return "\n".join(lines)
