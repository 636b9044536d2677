"""How fairly simulated students are marked, beside fixed tolerances: python benchmarks/fairness.py

The student of tests/support/oracle works from each problem's YAML, and shares no code with the engine.
"""

import argparse
import math
import re
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random

from workings.autograder.diagnosis.mistake_messages import plainly
from workings.autograder.marking.engine import mark
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import ProblemSet

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))
from oracle import trials
from oracle.formulas import load
from oracle.freehand import BREAKDOWNS

TOLERANCES = {"relative 1%": 0.01, "relative 0.1%": 0.001}
RULES = ["workings", *TOLERANCES]
ROWS = {
    "honest": "Honest work refused",
    "follow": "Honest work after a slip refused",
    "declared": "Declared wrong method accepted",
    "near": "Near miss accepted",
    "e as 2.7": "of which, e as 2.7",
    "a miscopied given": "of which, a miscopied given",
    "a dropped term": "of which, a dropped term",
    "withheld": "The declared methods, left undeclared, accepted",
    "key": "A wrong calculator key at one step, undeclared, accepted",
    "careless": "Work refused that keeps 4 decimals and no more, however few figures they leave",
}
# Other seeds than the tests use.
FIRST_SEED = 10_000
SLIPS_A_VARIANT = 3


@cache
def undeclared(problem_set):
    """The set with no mistakes declared, so that certification knows nothing of them."""
    files = {
        name: re.sub(rb"(?ms)^mistakes:.*?(?=^\w|\Z)", b"", text) for name, text in problem_set.files.items()
    }
    return {each.id: each for each in ProblemSet(problem_set.name, problem_set.folder, files).problems}


def within(tolerance, problem, attempt, names):
    pairs = (pair for name in names for pair in zip(attempt.numbers[name], problem.exact[name], strict=True))
    return all(abs(given - right) <= tolerance * abs(right) for given, right in pairs)


class Tally:
    def __init__(self):
        self.attempts, self.faults, self.naming = Counter(), Counter(), Counter()
        # The engine's faults, by row and problem.
        self.where = Counter()

    def merge(self, other):
        for name, counts in vars(other).items():
            getattr(self, name).update(counts)

    def add(self, rows, key, faults):
        self.attempts.update(rows)
        self.faults.update(
            (row, rule) for row in rows for rule, is_fault in zip(RULES, faults, strict=True) if is_fault
        )
        self.where[rows[0], key.problem.id] += faults[0]

    def honest(self, row, key, problem, dice, count):
        # Many attempts end in the same answers, which are marked once.
        faults = {}
        for _ in range(count):
            try:
                attempt = problem.attempt(dice, is_careful=row == "honest")
            except BREAKDOWNS:
                self.attempts["broke down"] += 1
                continue
            if (answers := tuple(attempt.answers.values())) not in faults:
                others = [not within(each, problem, attempt, attempt.answers) for each in TOLERANCES.values()]
                faults[answers] = [bool(trials.refused(key, attempt.answers)), *others]
            self.add([row], key, faults[answers])

    def wrong(self, row, key, problem, attempts):
        for label, name, attempt in attempts:
            others = [within(each, problem, attempt, [name]) for each in TOLERANCES.values()]
            self.add(
                [row, label] if row == "near" else [row],
                key,
                [trials.earns_credit(key, name, attempt), *others],
            )
            if row == "declared":
                self._name(key, label, "all parts given", attempt.answers)
                self._name(key, label, "last part alone", {name: attempt.answers[name]})

    def _name(self, key, mistake, case, answers):
        first = next((each for each in mark(key, answers).parts.values() if each.mistake), None)
        self.naming[case, "first"] += bool(first and first.mistake == mistake)
        self.naming[case, "at all"] += bool(
            first and plainly(key, key.graph.advice[mistake].say) in first.message
        )

    def variant(self, drawer, definition, dice, count):
        key = drawer.key(definition)
        problem = trials.as_student_sees(key)
        self.honest("honest", key, problem, dice, count)
        self.honest("careless", key, problem, dice, math.ceil(count / 20))
        for attempt, names in trials.after_a_slip(problem, dice):
            others = [not within(each, problem, attempt, names) for each in TOLERANCES.values()]
            self.add(["follow"], key, [bool(trials.uncredited(key, attempt, names)), *others])
        self.wrong("declared", key, problem, trials.declared(problem, dice))
        self.wrong("key", key, problem, trials.wrong_keys(problem, dice))
        for _ in range(SLIPS_A_VARIANT):
            self.wrong("near", key, problem, trials.slips(problem, dice))
        bare = drawer.key(undeclared(definition.set)[definition.id])
        problem = trials.as_student_sees(bare, trials.source_of(definition))
        self.wrong("withheld", bare, problem, trials.declared(problem, dice))

    def report(self):
        print(f"| | Attempts | {' | '.join(RULES)} |\n|---|{'--:|' * (len(RULES) + 1)}")
        for row, title in ROWS.items():
            counts = [self.faults[row, rule] for rule in RULES]
            cells = [f"{count:,} ({count / self.attempts[row]:.3%})" if count else "0" for count in counts]
            print(f"| {title} | {self.attempts[row]:,} | {' | '.join(cells)} |")
        print("\n| Declared mistake named | In the message | As the first named |\n|---|--:|--:|")
        for case in ("all parts given", "last part alone"):
            shares = [
                self.naming[case, how] / max(1, self.attempts["declared"]) for how in ("at all", "first")
            ]
            print(f"| {case.capitalize()} | {shares[0]:.2%} | {shares[1]:.2%} |")
        print(f"\nThe working broke down in {self.attempts['broke down']:,} further attempts.")
        for row in ("honest", "follow", "declared", "near", "careless"):
            worst = [
                f"{name} {count:,}" for (of, name), count in self.where.most_common() if of == row and count
            ]
            print(f"{ROWS[row]}, most often: {', '.join(worst[:8]) or 'nowhere'}.")


def one_seed(names, count, seed):
    tally, drawer, dice = Tally(), Drawer.for_seed(seed), Random(seed)
    for each in trials.PROBLEMS:
        if each.id in names:
            tally.variant(drawer, each, dice, count)
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--attempts", type=int, default=1_000_000, help="honest attempts, at least")
    parser.add_argument("--seeds", type=int, default=50)
    parser.add_argument("--only", default="", metavar="TEXT", help="problems whose id holds this")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    numeric = [
        each
        for each in trials.PROBLEMS
        if options.only in each.id
        and any("is" in step and "ask" in step for step in load(trials.source_of(each))["steps"].values())
    ]
    first = Drawer.for_seed(FIRST_SEED)
    worked = [each for each in numeric if trials.as_student_sees(first.key(each))]
    tally, count = Tally(), math.ceil(options.attempts / options.seeds / len(worked))
    work = partial(one_seed, [each.id for each in worked], count)
    with ProcessPoolExecutor(options.jobs) as pool:
        for each in pool.map(work, range(FIRST_SEED, FIRST_SEED + options.seeds)):
            tally.merge(each)
            print(
                f"{tally.attempts['honest']:,} honest, {tally.faults['honest', 'workings']:,} refused",
                file=sys.stderr,
            )
    tally.report()
    skipped = [each.id for each in numeric if each not in worked]
    print(f"Worked {len(worked)} problems. Skipped {len(skipped)}, beyond the student: {', '.join(skipped)}")


if __name__ == "__main__":
    main()
