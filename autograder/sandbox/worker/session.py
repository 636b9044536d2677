"""Runs statements in one namespace, and traces each missing value back to the line that failed."""

import dis
import re
import sys
import traceback
from contextlib import suppress
from functools import cache
from importlib import import_module
from types import CodeType, FunctionType, ModuleType
from typing import Any, Protocol

from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.typed_text import as_typed
from workings.autograder.sandbox.limits import Limits
from workings.autograder.sandbox.protocol import DONE, Reply, Task
from workings.autograder.sandbox.worker.function_calls import call, describe, function_in
from workings.autograder.sandbox.worker.shell import CountingOutput, TooMuchOutput


@cache
def _as_plain_python(source: str) -> CodeType | None:
    """Compiles a single line of plain Python.

    IPython would give the same result, but ten times more slowly.
    """
    try:
        return None if "\n" in source.strip() else compile(source, "<cell>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return None


class Failed(Exception):
    def __init__(self, reply: Reply) -> None:
        self.reply = reply


class Watcher(Protocol):
    def before(self, task: Task) -> None: ...
    def after(self, task: Task, reply: Reply) -> None: ...


class Session:
    def __init__(self, shell: Any, limits: Limits) -> None:
        self.shell, self.limits = shell, limits
        self.names: dict[str, object] = shell.user_ns
        # For each name that a failed statement should have set, that failure.
        self.failed_names: dict[str, Reply] = {}
        self.watchers: list[Watcher] = []

    def expect(self, tasks: list[Task]) -> None:
        """A module of probes that must see the statements run has a `watch`, which is given its own tasks."""
        for module in {each.probe.partition(":")[0] for each in tasks if each.probe}:
            # The probe itself reports a module that cannot be imported.
            with suppress(ImportError):
                if watch := getattr(import_module(module), "watch", None):
                    watch(self, [each for each in tasks if each.probe.startswith(f"{module}:")])

    def carry_out(self, task: Task) -> Reply:
        sys.stdout = sys.stderr = CountingOutput(self.limits.output_characters)
        try:
            for watcher in self.watchers:
                watcher.before(task)
            reply = Reply(failure=task.failure) if task.failure else self._attempt(task)
        except BaseException as error:
            reply = self._explain(error, task)
        for watcher in self.watchers:
            watcher.after(task, reply)
        if reply.failure:
            self._invalidate(task, reply)
        else:
            for name in task.changes:
                self.failed_names.pop(name, None)
        return reply

    def _attempt(self, task: Task) -> Reply:
        if task.probe:
            return self._probe(task)
        if task.calls and task.take in self.names:
            return self._call(task)
        if task.take:
            return self._take(task.take)
        if task.value is not None:
            self.names.update(dict.fromkeys(task.changes, task.value))
            return DONE
        if code := _as_plain_python(task.source):
            exec(code, self.names)
            return DONE
        result = self.shell.run_cell(task.source, silent=True)
        error = result.error_before_exec or result.error_in_exec
        return DONE if error is None else self._explain(error, task)

    def _probe(self, task: Task) -> Reply:
        module, _, name = task.probe.partition(":")
        try:
            data = getattr(import_module(module), name)(self, task, **task.arguments)
        except Failed as failed:
            return failed.reply
        except Unreadable as why:
            return Reply(failure=str(why))
        return Reply(data=data) if data else DONE

    def value_of(self, variable: str) -> Any:
        """For a probe. It raises the failure of the line that was to set the variable."""
        if variable not in self.names:
            raise Failed(self._take(variable))
        return self.names[variable]

    def _take(self, variable: str) -> Reply:
        if variable not in self.names:
            return self.failed_names.get(
                variable, Reply(failure=f"{variable} has no value when its cell ends.")
            )
        if self.names[variable] is None:
            return Reply(failure=f"{variable} is None. A function must `return` its result, not print it.")
        try:
            return Reply(as_typed(self.names[variable]))
        except Unreadable as why:
            return Reply(failure=str(why))

    def _call(self, task: Task) -> Reply:
        function = self.names[task.take]
        if isinstance(function, str):
            # Its name may be in quotes, as other answers are.
            function = self.names.get(function, function)
        try:
            function = function_in(function, task.function) if isinstance(function, str) else function
        except Unreadable as why:
            return Reply(failure=str(why))
        if not callable(function):
            return Reply(failure=f"The answer must be the function itself: {task.take} = {task.function}.")
        results = []
        for inputs in task.calls:
            try:
                results.append(call(function, list(inputs.values()), task.as_arrays))
            except BaseException as error:
                # These errors do not depend on the inputs, so they are reported once, as for any statement.
                needs_failed_name = (
                    isinstance(error, NameError) and {error.name, "*"} & self.failed_names.keys()
                )
                if needs_failed_name or isinstance(error, ModuleNotFoundError):
                    raise
                results.append(self._describe(error))
        return Reply(results=results)

    def _invalidate(self, task: Task, failure: Reply) -> None:
        """Removes what the statement was to change, so that an old value cannot pass for its result."""
        is_import = task.source.startswith(("import ", "from "))
        for name in {*task.changes, *self._set_by_functions(task.source)}:
            self.failed_names[name] = failure
            if not is_import and not isinstance(self.names.get(name), ModuleType):
                self.names.pop(name, None)

    def _set_by_functions(self, source: str) -> set[str]:
        """The globals that the student's functions assign, among the functions that this source can reach."""
        waiting, seen, assigned = set(re.findall(r"(\w+)\(", source)), set(), set()
        while waiting:
            seen.add(name := waiting.pop())
            function = self.names.get(name)
            if isinstance(function, FunctionType) and function.__globals__ is self.names:
                waiting |= set(function.__code__.co_names) - seen
                steps = dis.get_instructions(function)
                assigned |= {step.argval for step in steps if step.opname == "STORE_GLOBAL"}
        return assigned

    def _explain(self, error: BaseException, task: Task) -> Reply:
        lines = [
            line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_globals is self.names
        ]
        place = task.place(lines[0] or 1 if lines else 1)
        # The frames may hold all the memory there is.
        error.__traceback__ = None
        match error:
            case NameError(name=str(name)) if cause := self.failed_names.get(
                name, self.failed_names.get("*")
            ):
                return cause
            case ModuleNotFoundError(name=name):
                return Reply(None, f"{place} needs the package {name}, which is not installed here.", True)
            case SyntaxError() if not lines:
                # Python 3.13 has a private subclass for unfinished input.
                kind = next(each.__name__ for each in type(error).__mro__ if each.__name__[0] != "_")
                what = f"is not valid Python ({kind}: {error.msg})"
                place = task.place(error.lineno or 1)
            case _:
                what = self._describe(error)
        return Reply(failure=f"{place} {what}.")

    def _describe(self, error: BaseException) -> str:
        match error:
            case TooMuchOutput():
                return f"printed more than {self.limits.output_characters:,} characters"
            case MemoryError():
                return f"needed more than {self.limits.memory_bytes // 2**20} MB of memory (MemoryError)"
            case EOFError():
                return "waited for input(), and nobody is there to type while it is marked"
            case SystemExit():
                return "called exit() (SystemExit)"
        return describe(error)
