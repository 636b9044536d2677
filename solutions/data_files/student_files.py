"""The data files that a problem gives a student: a copy, or their own rows of a larger file."""

import csv
import hashlib
import random
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from statistics import mode

from workings.errors import DefinitionError
from workings.solutions.data_files.decoding import decode, is_binary
from workings.solutions.data_files.rows import numbers_in
from workings.solutions.data_files.summary_rows import label_of, summary_positions
from workings.solutions.definition.attachments import file_name, why_absent
from workings.solutions.definition.catalog import Problem, ProblemSet
from workings.solutions.definition.files import MAX_ROWS, DataFile
from workings.solutions.definition.yaml_source import Source
from workings.solutions.language.evaluate import Values, calculate
from workings.solutions.language.quantity import Undefined, whole

_TOP_ROWS, _LAST_ROWS = 60, 3


def files_of(problem: Problem) -> dict[str, DataFile]:
    """The set's, the problem's own, and any that the givens are read from and the question names."""
    definition, found = problem.definition, dict[str, DataFile]()
    question = " ".join([definition.statement, *(each.ask or "" for each in definition.steps.values())])
    for given in definition.givens.values():
        if given.rows and re.search(rf"(?<![\w.-]){re.escape(given.rows)}(?![\w-])", question):
            found[file_name(given.rows)] = DataFile.model_construct(original=given.rows)
    for name, file in (problem.set.definition.files | definition.files).items():
        found[str(name)] = (
            file if file.rows or file.python or file.original else DataFile.model_construct(original=name)
        )
        if source := found[name].original or file.rows:
            original(problem.set, source)
    return found


def original(within: ProblemSet, name: Source) -> bytes:
    if (content := within.files.get(file_name(name))) is None:
        raise DefinitionError(name.where, why_absent(within.folder, file_name(name), is_for_students=True))
    return content


@lru_cache(maxsize=256)
def digest_of_original(within: ProblemSet, name: Source) -> str:
    return hashlib.sha256(original(within, name)).hexdigest()


def row_count(file: DataFile, givens: Values) -> int:
    assert file.count
    try:
        count = whole(calculate(file.count, givens))
    except Undefined as cause:
        raise DefinitionError(file.count.where, f"`count` has no value, as {cause}.") from None
    if not 1 <= count <= MAX_ROWS:
        raise DefinitionError(file.count.where, f"`count` is {count:,}. It must be from 1 to {MAX_ROWS:,}.")
    return count


@lru_cache(maxsize=4)
def _records(within: ProblemSet, name: Source) -> list[str]:
    """The heading and each row, as they are written. A quoted value can hold a line break."""
    if is_binary(text := decode(original(within, name))):
        raise DefinitionError(name.where, f"`{name}` is not text. Save it as CSV.")
    lines = re.split(r"\r\n|\r|\n", text)
    top = "".join(islice(filter(str.strip, lines), _TOP_ROWS))
    separator = max(",;\t", key=top.count)
    records = [each for each in _whole_records(lines, separator, name) if each.strip(',;\t "')]
    records = records[_title_rows(list(csv.reader(records[:_TOP_ROWS], delimiter=separator))) :]
    # Only a file that ends in a row such as Total is searched for them, as the search is slow.
    if any(map(label_of, csv.reader(records[1:][-_LAST_ROWS:], delimiter=separator))):
        totals = summary_positions(list(csv.reader(records[1:], delimiter=separator)), numbers_in)
        return [each for position, each in enumerate(records, start=-1) if position not in totals]
    return records


def _title_rows(rows: list[list[str]]) -> int:
    """How many stand above the heading. They are left out, so that every student gets the heading."""
    width = mode(map(len, rows)) if rows else 0
    is_full = (len(each) >= width - 1 and any(each[1:]) for each in rows)
    return next((at for at, each in enumerate(is_full) if each), 0) if width > 1 else 0


def _whole_records(lines: list[str], separator: str, name: Source) -> Iterator[str]:
    reader, start = csv.reader(lines, delimiter=separator), 0
    try:
        for _ in reader:
            yield "\n".join(lines[start : reader.line_num])
            start = reader.line_num
    except csv.Error:
        raise DefinitionError(
            name.where, f"`{name}` has a quote that is never closed, at line {start + 1}."
        ) from None


def sample(within: ProblemSet, file: DataFile, count: int, seed: str) -> bytes:
    """The rows keep their order. Of Python's random numbers, only `random()` is the same in every version."""
    assert file.rows
    heading, *rows = _records(within, file.rows) or [""]
    if not rows or (count > len(rows) and not file.replace):
        message = f"`{file.rows}` has {len(rows):,} rows. Lower `count`, or add `replace: true`."
        raise DefinitionError(file.rows.where, message)
    uniform = random.Random(int(hashlib.sha256(seed.encode()).hexdigest(), 16)).random
    if file.replace:
        picked = [int(uniform() * len(rows)) for _ in range(count)]
    else:
        # Floyd's method takes one random number for each row that is picked.
        chosen: set[int] = set()
        for last in range(len(rows) - count, len(rows)):
            chosen.add(last if (position := int(uniform() * (last + 1))) in chosen else position)
        picked = list(chosen)
    return "\n".join([heading, *map(rows.__getitem__, sorted(picked)), ""]).encode()
