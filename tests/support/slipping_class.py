"""A simulated class whose slips nobody declared, on a problem with one wrong key."""

import json
import math
import random
import re

from classroom import Classroom, filled

# The author has left the half out of `area`.
TRIANGLE = """\
title: A right triangle
givens:
  base: {from: 11, to: 99}
  rise: {from: 101, to: 199}
statement: A right triangle has a base of {{ base }} and a height of {{ rise }}.
steps:
  slant: {is: sqrt(base^2 + rise^2), ask: Find its longest side.}  # Pythagoras
  area:
    is: base * rise
    ask: Find its area.
  angle: {is: degrees(atan(rise / base)), ask: Find the angle at its base in degrees.}
mistakes:
  added_the_sides: {slant: base + rise, say: You added the sides.}
"""
SIZE = 30
IDS = [f"{each:03}" for each in range(1, SIZE + 1)]
NO_ROOT, ADDED, IN_RADIANS, GUESSED, FORGOT_THE_HALF = IDS[:7], IDS[7:11], IDS[10:15], IDS[20:26], IDS[-3:]


def slipping_class(folder, *options):
    room, dice = Classroom(folder, SIZE, TRIANGLE, ("--set", "shapes", *options)), random.Random(5)
    for student in IDS:
        text = room.handout(student).read_text(encoding="utf-8")
        base, rise = map(int, re.search(r"base of (\d+) and a height of (\d+)", text).groups())
        slant, angle = math.hypot(base, rise), math.atan2(rise, base)
        answers = {
            "q1_slant": slant**2 if student in NO_ROOT else base + rise if student in ADDED else slant,
            "q1_area": base * rise if student in FORGOT_THE_HALF else base * rise / 2,
            "q1_angle": angle if student in IN_RADIANS else math.degrees(angle),
        }
        if student in GUESSED:
            answers |= {"q1_slant": dice.uniform(50, 400), "q1_angle": dice.randrange(5, 44)}
        typed = {name: round(value, 4) for name, value in answers.items()}
        room.hand_in(f"{student}.ipynb", json.dumps(filled(room.handout(student), typed)))
    room.graded = room.do("grade", room.inbox)
    return room
