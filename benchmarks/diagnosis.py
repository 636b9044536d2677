"""How many real wrong answers are told what went wrong: python benchmarks/diagnosis.py FILE [--read 100]

FILE is as for real_answers.py. The rules were tuned on the odd-numbered questions, so the even ones count.
As a control, each answer is also marked against a key from another question, where any diagnosis is false.
"""

import argparse
import csv
import random
from collections import Counter
from pathlib import Path

from real_answers import key_of

from workings.autograder.marking.engine import mark


def result_of(key, typed):
    return mark(key_of(key), {"x": typed}).parts["x"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--tuning", action="store_true", help="use the odd-numbered questions")
    parser.add_argument("--read", type=int, default=0, help="print this many diagnoses, drawn at random")
    options = parser.parse_args()
    with options.file.open(encoding="utf-8-sig", newline="") as file:
        rows = [each for each in csv.DictReader(file) if each["credited"] == "no"]
    rows = [each for each in rows if int(each["question"]) % 2 == options.tuning]

    dice, counts, told = random.Random(0), Counter(), []
    for row in sorted(rows, key=lambda each: each["key"]):
        other = dice.choice([each for each in rows if each["question"] != row["question"]])
        for case, typed in (("own", row["typed"]), ("other", other["typed"])):
            result = result_of(row["key"], typed)
            if not result.score:
                counts.update((each, case) for each in (row["question"], "all"))
                counts.update((each, case, "told") for each in (row["question"], "all") if result.diagnosis)
            if case == "own" and result.diagnosis:
                told.append((row["key"], typed, result.diagnosis.says))

    print("| Question | Wrong answers | Diagnosed | Another question's, diagnosed |\n|---|--:|--:|--:|")
    for each in [*sorted({row["question"] for row in rows}, key=int), "all"]:
        own, other = (counts[each, case, "told"] / max(counts[each, case], 1) for case in ("own", "other"))
        print(f"| {each} | {counts[each, 'own']:,} | {own:.1%} | {other:.1%} |")
    for number, case in enumerate(dice.sample(told, options.read), start=1):
        print(number, *case, sep=" | ")


if __name__ == "__main__":
    main()
