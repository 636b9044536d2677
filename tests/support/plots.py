"""A problem with three plots, and students who draw them."""

import json

from trips import DataClassroom

PLOTS = """\
title: Bicycle trips
givens:
  limit: {from: 20, to: 40}
statement: Each row of `trips.csv` is one trip. Call a trip long if it took over {{ limit }} minutes.
files:
  trips.csv: {rows: all-trips.csv, count: 200}
setup: trips = pd.read_csv("trips.csv")
steps:
  clean: {python: 'trips.dropna(subset="minutes")', ask: Drop the trips with no duration.}
  chart:
    plot: clean.plot.scatter(x="hour", y="minutes")
    ask: Plot the duration against the hour, and label the axes.
  spread:
    plot: |
      plt.hist(clean.minutes)
      plt.xlabel("Duration (minutes)")
    ask: Draw a histogram of the durations.
    rubric: [It shows the durations., The axis says its unit.]
  why: {ask: Describe the shape., model: It is flat., rubric: [It is flat.]}
mistakes:
  by_id: {chart: 'clean.plot.scatter(x="id", y="minutes")', say: You plotted against the id.}
"""
CLEAN = 'q1_clean = trips.dropna(subset="minutes")'


class PlotClassroom(DataClassroom):
    def __init__(self, folder, size=3, problem=PLOTS, options=()):
        super().__init__(folder, size, problem, options)

    def notebook(self, student, chart="", spread="", clean=CLEAN, why="...", source=None):
        """The handout, with code typed above each plot's line."""
        notebook = json.loads(self.handout(student).read_text(encoding="utf-8"))
        cell = next(each for each in notebook["cells"] if each["id"] == "q1-answers")
        text = "".join(cell["source"]).replace("q1_clean = ...", clean).replace('"""..."""', f'"""{why}"""')
        for name, code in [("chart", chart), ("spread", spread)]:
            text = text.replace(f"q1_{name} =", f"{code}\nq1_{name} =")
        cell["source"] = text if source is None else source
        return notebook
