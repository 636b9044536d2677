"""Makes a class's filled notebooks for the speed benchmark: python simulated.py COURSE OUT written|code"""

import json
import sys
from pathlib import Path

from workings.demo.simulation import Habit, fill
from workings.generators.dice import Dice
from workings.store.assignment import Assignment
from workings.store.course import Course

# Half of the class makes mistakes, as those cost more to mark.
HABITS = {"written": [Habit.CAREFUL, Habit.SLIPS, Habit.ROUNDS, Habit.STRUGGLES], "code": [Habit.CODES]}


def main(folder: Path, out: Path, habits: list[Habit]) -> None:
    out.mkdir()
    with Course(folder) as course:
        assignment = Assignment.open(course, "hw")
        for position, student in enumerate(assignment.students):
            handout = assignment.path_for(student, "handouts", ".ipynb")
            sheet, habit = assignment.sheet(assignment.current_sheet(student)), habits[position % len(habits)]
            notebook = fill(handout.read_text(encoding="utf-8"), sheet, habit, Dice(student.id))
            (out / handout.name).write_text(json.dumps(notebook, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), HABITS[sys.argv[3]])
