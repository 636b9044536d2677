"""A small data-science problem, with students who work it in pandas."""

import io
import json
import random

from classroom import Classroom, run

TRIPS = """\
title: Bicycle trips
givens:
  limit: {from: 20, to: 40}
statement: Each row of `trips.csv` is one trip. Call a trip long if it took over {{ limit }} minutes.
files:
  trips.csv: {rows: all-trips.csv, count: 200}
setup: trips = pd.read_csv("trips.csv")
steps:
  clean: {python: 'trips.dropna(subset="minutes")', ask: Drop the trips with no duration.}
  by_hour: {python: 'clean.groupby("hour").minutes.mean()', ask: Find the mean duration for each hour.}
  long: {python: (clean.minutes > limit).sum(), ask: How many trips were long?}
  share: {is: long / 200, ask: What share of all 200 is that?}
  busiest: {python: 'clean.station.value_counts().sort_index().idxmax()', ask: Name the busiest station.}
  longest:
    ask: Write a function that gives the n longest trips, the longest first, and refuses an n below 1.
    function: longest(table, n)
    python: |
      if n < 1:
          raise ValueError("n must be at least 1")
      table.nlargest(n, "minutes")
    cases:
      - longest(trips, 3)
      - longest(trips.head(20), 1)
      - {call: "longest(trips, 0)", raises: ValueError, points: 2}
mistakes:
  any_column: {clean: trips.dropna(), say: You also dropped trips that lack something else.}
"""
RIGHT = {
    "clean": "trips[trips.minutes.notna()]",
    "by_hour": 'q1_clean.groupby("hour")["minutes"].mean()',
    "long": "len(q1_clean[q1_clean.minutes > LIMIT])",
    "share": "q1_long / 200",
    "busiest": "q1_clean.station.mode()[0]",
    "longest": """def longest(table, n):
    if n < 1:
        raise ValueError
    return table.sort_values("minutes", ascending=False).head(n)""",
}


def all_trips(rows=3000):
    dice, text = random.Random(1), io.StringIO()
    text.write("id,station,hour,minutes,rider\n")
    for number in range(rows):
        minutes = "" if dice.random() < 0.1 else f"{dice.uniform(3, 60):.3f}"
        rider = "" if dice.random() < 0.1 else dice.choice(["member", "casual"])
        station = dice.choice(["Park", "Park", "Quay", "Mill"])
        text.write(f"{number},{station},{dice.randrange(6, 10)},{minutes},{rider}\n")
    return text.getvalue()


class DataClassroom(Classroom):
    """Its problem is `TRIPS`, and the course has chosen to run Python."""

    def __init__(self, folder, size=3, problem=TRIPS, options=()):
        self._is_ready = False
        super().__init__(folder, size, problem, options)

    def enrol(self, ids, *options, fails=False):
        if not self._is_ready:
            self._is_ready = True
            self.problem.with_name("all-trips.csv").write_text(all_trips(), encoding="utf-8")
            run("init", self.course, "--run-python")
        return super().enrol(ids, *options, fails=fails)

    def limit(self, student):
        return int(self.handout(student).read_text(encoding="utf-8").split("took over ")[1].split()[0])

    def work(self, student, **changes):
        """The handout, with code for each answer. An answer of None is left blank."""
        notebook, lines = json.loads(self.handout(student).read_text(encoding="utf-8")), []
        for name, code in (RIGHT | changes).items():
            if code and code.startswith("def "):
                lines += [code, f"q1_{name} = {name}"]
            elif code:
                lines.append(f"q1_{name} = {code}".replace("LIMIT", str(self.limit(student))))
        next(each for each in notebook["cells"] if each["id"] == "q1-answers")["source"] = "\n".join(lines)
        return json.dumps(notebook)
