"""How real students' answers are marked with no option set: python benchmarks/real_answers.py FILE

FILE is a CSV with the columns question, key, typed and credited. docs/benchmarks.md says where it comes from.
Another system refused the rows that have a key. It credited the rest, which test reading alone.
"""

import argparse
import csv
import json
from collections import Counter
from functools import cache
from pathlib import Path

from workings.autograder.marking.engine import mark
from workings.solutions.definition.catalog import ProblemSet
from workings.solutions.key import Key
from workings.solutions.variant import Variant


@cache
def key_of(formula):
    """A problem of one step, with every setting at its default."""
    text = f"title: t\nstatement: A question.\nsteps:\n  x: {{is: {json.dumps(formula)}, ask: Find it.}}\n"
    [problem] = ProblemSet("real", Path("real"), {"real.yaml": text.encode()}).problems
    return Key(problem, Variant({}))


def show(title, cases, total):
    print(f"\n## {title}: {len(cases):,} of {total:,}\n")
    for case in cases:
        print(" | ".join(case))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    with parser.parse_args().file.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))

    verdicts, credited, refused, unread = Counter(), [], [], []
    for row in rows:
        is_right = row["credited"] == "yes"
        key = key_of(row["key"] or "1")
        result = mark(key, {"x": row["typed"]}).parts["x"]
        verdicts[is_right] += 1
        if result.verdict == "unreadable":
            (refused if is_right else unread).append([row["typed"], result.message])
        elif result.score and not is_right:
            exact = f"key {float(key.values['x'].value):.10g}"
            credited.append([result.verdict, exact, row["typed"], f"read as {result.read_as}", row["key"]])

    show("Refused there, and given credit here", sorted(credited), verdicts[False])
    show("Credited there, and unreadable here", refused, verdicts[True])
    show("Refused there, and unreadable here", unread, verdicts[False])


if __name__ == "__main__":
    main()
