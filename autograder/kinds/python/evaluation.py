"""Runs an author's Python in the sandbox, in a worker that no student's code has ever been in."""

import atexit
import os
import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any, Self

from workings.autograder.data_values.decoding import Plain, decode
from workings.autograder.data_values.digests import digest_only, is_digest_only, shortened
from workings.autograder.kinds.python.permission import require_permission
from workings.autograder.kinds.python.recipes import Recipe, as_literal, digest_of
from workings.autograder.sandbox.limits import Limits
from workings.autograder.sandbox.protocol import Reply, Task
from workings.autograder.sandbox.runner import Sandbox
from workings.autograder.sandbox.supplies import job_with, libraries_of
from workings.errors import DefinitionError, WorkingsError
from workings.solutions.data_files import student_files
from workings.solutions.definition.files import DATA_SEED
from workings.solutions.definition.step import Step
from workings.solutions.definition.yaml_source import Source
from workings.solutions.key import Key
from workings.solutions.language.evaluate import Values
from workings.solutions.language.quantity import Quantity, Undefined, Value
from workings.solutions.python_names import IMPORTS, names_read

LIMITS = Limits(seconds_per_cell=60, seconds_per_notebook=300, memory_bytes=2 * 2**30)
# A longer value is stored as its digest, and is worked out again if an answer differs from it.
MAX_STORED = 4000
_PROBES = "workings.autograder.kinds.python.probes"
# These are quick to load, and a job that needs one more module needs a new host.
_USUAL_PROBES = (_PROBES, "workings.autograder.kinds.python_function.probes")
_OUT_OF_ROOM = re.compile("ran past the time limit|MemoryError|crashed Python")
# Several problems on a sheet often share a file, and a run and its marking both need it.
_RECENT_FILES: dict[str, bytes] = {}
_MOST_RECENT_FILES, _MOST_RECENT_BYTES = 200, 100_000_000
# Marking asks for the same few values again and again.
_decode_short = lru_cache(16)(decode)


class NotRun(WorkingsError, ArithmeticError):
    """The author's Python could not be run. That is no fault of a student's, so it never costs a mark."""


@cache
def _sandbox(_process: int) -> Sandbox:
    """One for each process. Whoever allowed the Python trusts it, so it runs even without isolation."""
    sandbox = Sandbox(LIMITS, allow_unisolated=True)
    atexit.register(sandbox.__exit__)
    return sandbox


class AuthorsPython(str):
    """The data files and the Python of one variant. It is a str, so that it can be among a key's values."""

    def __new__(cls, _key: Key) -> Self:
        return super().__new__(cls, "Python")

    def __init__(self, key: Key) -> None:
        self._key, self._graph, self._set = key, key.graph, key.problem.set
        # By a recipe's digest: its value, or why it has none.
        self._known: dict[str, str] = dict(key.variant.stored)
        self._failures: dict[str, str] = {}
        # The recipes that were worked out only to check the draw, whose values a sheet does not keep.
        self.not_to_store: set[str] = set()

    # Files

    def file_digest(self, name: str) -> str:
        """Equal for two files that are drawn in the same way."""
        file, seed = self._graph.files[name], self._key.variant.givens.get(DATA_SEED)
        if file.python:
            used = {each: datum for each, datum in self._givens.items() if each in names_read(file.python)}
            return digest_of(name, file.python, used, seed)
        source = student_files.digest_of_original(self._set, file.original or file.rows)
        count = file.rows and student_files.row_count(file, self._key.givens.values)
        return digest_of(name, source, count, file.replace, seed) if file.rows else source

    def file(self, name: str) -> bytes:
        file = self._graph.files[name]
        if file.original:
            return student_files.original(self._set, file.original)
        if (content := _RECENT_FILES.get(digest := self.file_digest(name))) is None:
            if file.rows:
                count, seed = (
                    student_files.row_count(file, self._key.givens.values),
                    self._key.variant.givens[DATA_SEED],
                )
                content = student_files.sample(self._set, file, count, f"{name} {seed}")
            else:
                content = self._simulated(name, digest)
            _remember(digest, content)
        return content

    def _simulated(self, name: str, digest: str) -> bytes:
        code = self._graph.files[name].python
        assert code
        arguments = {
            "code": code,
            "givens": self._givens,
            "seed": int(digest_of(name, self._key.variant.givens[DATA_SEED]), 16),
        }
        task = Task(0, take=name, probe=f"{_PROBES}:simulate", arguments=arguments, title="it")
        [reply] = self._run([task], {}, IMPORTS)
        if reply.failure:
            raise DefinitionError(code.where, f"`{name}` cannot be made, as {reply.failure}")
        if self._known.setdefault(digest, found := digest_only(reply.data)) != found:
            raise NotRun(
                f"`{name}` no longer comes out as it was issued, perhaps as numpy or pandas has changed."
            )
        return str(decode(reply.data)).encode()

    # Steps

    @cached_property
    def _givens(self) -> dict[str, Any]:
        return {name: datum for name, datum in self._key.variant.givens.items() if name != DATA_SEED}

    @cached_property
    def _basis(self) -> str:
        files = {name: self.file_digest(name) for name in self._graph.files}
        return digest_of(self._graph.setup, files, self._givens)

    def recipe(self, code: str, values: Values, step: Step | None = None, **more: Recipe) -> Recipe:
        """`values` hold the steps before this one, which may be a student's own. Raises Undefined."""
        inputs, names = dict(more), list(self._graph.steps)
        own = next((name for name, each in self._graph.steps.items() if each is step), None)
        for name in names[: names.index(own) + (code != self._graph.code.get(own))] if own else ():
            if name in names_read(code) and name in self._graph.worked:
                if (value := values.get(name)) is None:
                    raise Undefined(f"`{name}` has no value")
                inputs[name] = (
                    value if isinstance(value, Recipe) else Recipe.of_code("", as_literal(value), {})
                )
        return Recipe.of_code(self._basis, code, inputs)

    def following(
        self, start: Values, own: Mapping[str, Recipe], changes: Mapping[str, Source]
    ) -> dict[str, Recipe]:
        """The steps that a student's own values, or a mistake, would lead to. They can then share one run.

        This only foresees what marking will ask for, so a step that it misses just gets a run of its own.
        """
        values, found = {**start, **own}, dict[str, Recipe]()
        for name, code in self._graph.code.items():
            if name not in own and (name in changes or self._graph.needs[name] & {*own, *found}):
                step = self._graph.steps[name]
                values[name] = found[name] = self.recipe(code, values, step)
                if name in changes:
                    values[name] = found[name] = self.recipe(step.in_source_form(changes[name]), values, step)
        return found

    def mentioned(self, recipes: Mapping[str, Recipe]) -> list[Recipe]:
        return [each for name, each in recipes.items() if name in self._graph.mentioned]

    def is_mentioned(self, step: Step) -> bool:
        """A formula or a text reads the step, and not only other Python."""
        return any(self._graph.steps.get(name) is step for name in self._graph.mentioned)

    def as_written(self, number: Quantity) -> Value:
        return self._key.as_written(number)

    def is_small(self, recipe: Recipe) -> bool:
        """Its value is at hand in full, or is short enough to fetch."""
        return (
            not is_digest_only(self._found(recipe, in_full=False))
            and len(self._known[recipe.digest]) <= MAX_STORED
        )

    def digest(self, recipe: Recipe) -> str:
        """Of its value. Raises Undefined if it has none."""
        return digest_only(self._found(recipe, in_full=False))

    def at_hand(self, recipe: Recipe) -> str:
        """Its value, or only its digests, or nothing. It is never worked out for this."""
        return recipe.data or self._known.get(recipe.digest, "")

    def value(self, recipe: Recipe) -> Plain:
        """Raises Undefined if it has none."""
        data = self._found(recipe, in_full=True)
        return _decode_short(data) if len(data) <= MAX_STORED else decode(data)

    def _found(self, recipe: Recipe, in_full: bool) -> str:
        self.fetch([recipe], in_full)
        if recipe.digest in self._failures:
            raise Undefined(self._failures[recipe.digest])
        return recipe.data or self._known[recipe.digest]

    def fetch(self, recipes: Iterable[Recipe], in_full: bool) -> None:
        """Works out in one run all that are not known yet."""
        wanted = {
            each.digest: each
            for each in recipes
            if not each.data and each.digest not in self._failures
            if each.digest not in self._known or (in_full and is_digest_only(self._known[each.digest]))
        }
        if not wanted:
            return
        if sum(map(len, list(self._known.values()))) > _MOST_RECENT_BYTES:
            # A key can serve a whole class, and each student's follow-through adds to it.
            self._known = {digest: shortened(each, MAX_STORED) for digest, each in self._known.items()}
        needed: dict[str, Any] = {}
        for each in wanted.values():
            each.add_to(needed)
        tasks = [Task(0, probe=f"{_PROBES}:receive", arguments={"recipes": needed, "givens": self._givens})]
        for digest in wanted:
            arguments = {"digest": digest, "longest": None if in_full else MAX_STORED}
            tasks.append(Task(0, take=digest, probe=f"{_PROBES}:work_out", arguments=arguments, title="it"))
        files = {name: self.file(name) for name in self._graph.files}
        for digest, reply in zip(wanted, self._run(tasks, files, self._key.setup)[1:], strict=True):
            if reply.failure:
                self._failures[digest] = reply.failure.rstrip(".")
            else:
                self._known[digest] = reply.data

    @property
    def _modules(self) -> set[str]:
        """A kind's recipes can call what is in its own `probes`."""
        kinds = {type(self._graph.steps[name]).__module__.rpartition(".")[0] for name in self._graph.code}
        return {*libraries_of(self._graph), *_USUAL_PROBES, *(f"{each}.probes" for each in kinds)}

    def _run(self, tasks: list[Task], files: Mapping[str, bytes], setup: str) -> list[Reply]:
        require_permission(self._key.problem, NotRun)
        job = job_with([Task(0, source=setup, title="`setup`"), *tasks], LIMITS, files, self._modules)
        report = _sandbox(os.getpid()).carry_out(job)
        replies = [report.replies.get(position) for position in range(len(job.tasks))]
        if not all(replies):
            raise NotRun(f"the problem's own Python was not run, as {report.for_ta}")
        done, start = list(filter(None, replies)), len(job.tasks) - len(tasks)
        for position, reply in enumerate(done):
            if reply.failure and (
                position < start or reply.awaits_review or _OUT_OF_ROOM.search(reply.failure)
            ):
                raise NotRun(f"{self._key.problem.id}'s own Python failed: {reply.failure}")
        return done[start:]

    def to_store(self) -> dict[str, str]:
        for name, file in self._graph.files.items():
            if file.python and self.file_digest(name) not in self._known:
                self._simulated(name, self.file_digest(name))
        kept = (digest for digest in self._known if digest not in self.not_to_store)
        return {digest: shortened(self._known[digest], MAX_STORED) for digest in kept}


def _remember(digest: str, content: bytes) -> None:
    if (
        len(_RECENT_FILES) > _MOST_RECENT_FILES
        or sum(map(len, list(_RECENT_FILES.values()))) > _MOST_RECENT_BYTES
    ):
        _RECENT_FILES.clear()
    _RECENT_FILES[digest] = content
