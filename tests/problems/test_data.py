"""Simulated students work the data set in their own pandas, rightly and with each misconception."""

import pytest
from flights import APART, RIGHT, SHEETS, FlightsClassroom, parts_in
from isolation import require_isolation

from workings.solutions.definition.catalog import Catalog

WITH_SCIKIT_LEARN = {
    "q7_scatter": """import matplotlib.pyplot as plt
figure, axes = plt.subplots()
axes.plot(q7_training["distance"], q7_training["air_time"], ".")
axes.set(xlabel="Miles", ylabel="Minutes")
figure""",
    "q7_line": """from sklearn.linear_model import LinearRegression
model = LinearRegression().fit(q7_training[["distance"]], q7_training["air_time"])
[model.coef_[0], model.intercept_]""",
    "q8_forecasts": """from sklearn.linear_model import LinearRegression
model = LinearRegression().fit(train_rows[["dep_delay"]], train_rows["arr_delay"])
model.predict(test_rows[["dep_delay"]])""",
    "q3_scheduled": 'flights.groupby("origin", as_index=False).size()',
    "q3_overall": 'round(flights["distance"].mean(), 4)',
}
CREDITED = ("correct", "follow_through")


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """The parts of each sheet in turn, and then of two that are right."""
    require_isolation()
    sheets = [APART | {variable: code for variable, _, code in each} for each in SHEETS]
    sheets += [{}, WITH_SCIKIT_LEARN]
    room = FlightsClassroom(tmp_path_factory.mktemp("flights"), len(sheets))
    for number, changes in enumerate(sheets, start=1):
        room.hand_in(f"{number}.ipynb", room.work(f"{number:03}", **changes))
    return [parts_in(grade) for _, grade in sorted(room.grade().items())]


def test_every_part_and_every_mistake_is_worked_by_hand():
    problems = Catalog().set("data").problems
    assert set(RIGHT) == {f"q{each.number}_{name}" for each in problems for name in each.definition.steps}
    made = {(variable[:2], mistake) for each in SHEETS for variable, mistake, _ in each}
    assert made == {(f"q{each.number}", name) for each in problems for name in each.definition.mistakes}


@pytest.mark.parametrize("position", [-2, -1])
@pytest.mark.slow
def test_right_work_in_another_style_is_correct(marked, position):
    others = {name: part for name, part in marked[position].items() if part["verdict"] != "correct"}
    assert {name: part["verdict"] for name, part in others.items()} == {"q8_advice": "needs_review"}, others


@pytest.mark.parametrize("position", range(len(SHEETS)))
def test_a_misconception_is_named_and_costs_only_its_own_part(marked, position):
    parts = marked[position]
    lost = {name: part for name, part in parts.items() if part["verdict"] not in (*CREDITED, "needs_review")}
    assert {name: part["mistake"] for name, part in lost.items()} == {
        variable: mistake for variable, mistake, _ in SHEETS[position]
    }, lost
    assert all(part["score"] < part["max_score"] for part in lost.values())
    assert [name for name, part in parts.items() if part["score"] is None] == ["q8_advice"]
