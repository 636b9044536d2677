"""Students who work the data set in their own pandas, written in other styles than the model's."""

import json
import re

from classroom import Classroom

# By variable. Words in capitals stand for the numbers on the student's own sheet.
RIGHT = {
    "q1_gaps": "len(flights) - flights.count()",
    "q1_arrived": 'flights[flights["arr_delay"].notna()].reset_index(drop=True)',
    "q1_lost": "flights.shape[0] - q1_arrived.shape[0]",
    "q1_share": "q1_lost / len(flights)",
    "q2_daytime": "flights.query('origin == \"AIRPORT\" and FIRST <= hour <= LAST')",
    "q2_longer": 'q2_daytime["distance"].mean() > flights["distance"].mean()',
    "q2_late": 'len(flights.loc[flights["arr_delay"] >= LIMIT])',
    "q3_scheduled": 'flights["origin"].value_counts()',
    "q3_delays": 'flights.pivot_table(index="origin", values="arr_delay")["arr_delay"]',
    "q3_worst": "q3_delays.sort_values().index[-1]",
    "q3_distances": 'flights.groupby("carrier")["distance"].sum() / flights["carrier"].value_counts()',
    "q3_overall": 'sum(flights["distance"]) / 2000',
    "q4_joined": 'flights.join(airports.set_index("dest"), on="dest")',
    "q4_unlisted": 'q4_joined["name"].isnull().sum()',
    "q4_served": 'pd.merge(flights[["dest"]], airports).drop_duplicates()',
    "q5_speeds": 'np.array((flights["distance"] / (flights["air_time"] / 60)).dropna())',
    "q5_middle": "pd.Series(q5_speeds).quantile(0.5)",
    "q5_overall": 'np.average(q5_speeds, weights=flights["air_time"].dropna())',
    "q6_late_share": """def late_share(table, minutes):
    delays = [each for each in table["arr_delay"] if not pd.isna(each)]
    if not delays:
        raise ValueError("There are no delays.")
    return sum(each > minutes for each in delays) / len(delays)
late_share""",
    "q6_busiest": 'def busiest(table):\n    return min(table["dest"].mode())\nbusiest',
    "q7_training": 'flights.loc[flights["month"].isin(range(1, CUT + 1)) & flights["air_time"].notnull()]',
    "q7_scatter": 'q7_training.plot.scatter(x="distance", y="air_time")\nplt.show()',
    "q7_line": """x, y = q7_training["distance"], q7_training["air_time"]
slope = x.cov(y) / x.var()
[slope, y.mean() - slope * x.mean()]""",
    "q7_predicted": "q7_line[0] * MILES + q7_line[1]",
    "q8_forecasts": """x, y = train_rows["dep_delay"], train_rows["arr_delay"]
y.mean() + x.cov(y) / x.var() * (test_rows["dep_delay"] - x.mean())""",
    "q8_rmse": '((test_rows["arr_delay"] - q8_forecasts) ** 2).mean() ** 0.5',
    "q8_purpose": '"UNSEEN"',
    "q8_advice": '"""No: the departure delay is not known yet."""',
}
SHARE = """def late_share(table, minutes):
    if table["arr_delay"].count() == 0:
        raise ValueError
    return len(table[table["arr_delay"] {} minutes]) / {}
late_share"""
FIT = "from numpy.polynomial import Polynomial\nfit = Polynomial.fit({}, {}, 1).convert()\n{}"
SLOPE_FIRST, ON_TEST_ROWS = "list(fit.coef[::-1])", 'fit(test_rows["dep_delay"].values)'
# Each sheet has one slip in each problem: the variable, the mistake's id and the student's code.
SHEETS = [
    [
        ("q1_arrived", "any_column", "flights[flights.notna().all(axis=1)]"),
        ("q2_daytime", "or_for_and", "flights.query('origin == \"AIRPORT\" or FIRST <= hour <= LAST')"),
        ("q3_scheduled", "count_for_size", 'flights.groupby("origin").count()["arr_delay"]'),
        ("q4_served", "repeated_rows", "pd.merge(flights, airports)[airports.columns]"),
        ("q5_speeds", "miles_a_minute", 'flights.eval("distance / air_time").dropna().values'),
        ("q6_late_share", "missing_in_total", SHARE.format(">", "len(table)")),
        ("q7_training", "any_column", 'flights.dropna().query("month <= CUT")'),
        (
            "q8_forecasts",
            "fitted_on_test",
            FIT.format("test_rows.dep_delay", "test_rows.arr_delay", ON_TEST_ROWS),
        ),
    ],
    [
        ("q1_gaps", "counted_present", "flights.notnull().sum()"),
        (
            "q2_daytime",
            "any_hour",
            "flights.query('origin == \"AIRPORT\" and (hour >= FIRST or hour <= LAST)')",
        ),
        ("q3_delays", "filled_with_zero", 'flights.fillna(0).groupby("origin")["arr_delay"].mean()'),
        ("q4_joined", "outer_join", 'pd.merge(airports, flights, how="outer")'),
        ("q5_overall", "mean_of_ratios", "sum(q5_speeds) / len(q5_speeds)"),
        ("q6_late_share", "limit_included", SHARE.format(">=", 'table["arr_delay"].count()')),
        ("q7_training", "last_month_left_out", 'flights.query("month < CUT and air_time > 0")'),
        (
            "q8_forecasts",
            "axes_swapped",
            FIT.format("train_rows.arr_delay", "train_rows.dep_delay", ON_TEST_ROWS),
        ),
    ],
    [
        ("q1_arrived", "filled_with_zero", 'flights.assign(arr_delay=flights["arr_delay"].fillna(0))'),
        (
            "q2_daytime",
            "last_hour_left_out",
            'flights[flights.hour.isin(range(FIRST, LAST)) & flights.origin.eq("AIRPORT")]',
        ),
        ("q3_delays", "any_column", 'flights.dropna().groupby("origin")["arr_delay"].agg("mean")'),
        ("q4_joined", "inner_join", "pd.merge(flights, airports)"),
        ("q5_overall", "unflown_miles", 'flights["distance"].sum() / (flights["air_time"].sum() / 60)'),
        (
            "q6_busiest",
            "tie_left_to_chance",
            'def busiest(table):\n    codes = list(table["dest"])\n'
            "    return max(dict.fromkeys(codes), key=codes.count)\nbusiest",
        ),
        ("q7_line", "axes_swapped", FIT.format("q7_training.air_time", "q7_training.distance", SLOPE_FIRST)),
        ("q8_rmse", "no_root", '(test_rows["arr_delay"] - q8_forecasts).pow(2).mean()'),
    ],
    [
        ("q1_lost", "counted_kept", "q1_arrived.shape[0]"),
        (
            "q2_daytime",
            "both_ends_left_out",
            "flights.query('origin == \"AIRPORT\" and FIRST < hour < LAST')",
        ),
        ("q3_worst", "least_for_greatest", "q3_delays.sort_values().index[0]"),
        ("q4_unlisted", "counted_airports", 'len(set(flights["dest"]) - set(airports["dest"]))'),
        ("q5_speeds", "any_column", 'flights.dropna().eval("distance / air_time * 60").values'),
        (
            "q7_line",
            "fitted_on_everything",
            'all_year = flights.query("air_time > 0")\n'
            + FIT.format("all_year.distance", "all_year.air_time", SLOPE_FIRST),
        ),
        ("q8_rmse", "absolute_error", '(test_rows["arr_delay"] - q8_forecasts).abs().mean()'),
    ],
    [
        ("q2_late", "limit_left_out", 'len(flights.query("arr_delay > LIMIT"))'),
        ("q3_overall", "mean_of_means", "sum(q3_distances) / len(q3_distances)"),
        ("q7_predicted", "dropped_intercept", "q7_line[0] * MILES"),
    ],
    [("q2_late", "missing_counted_late", '2000 - len(flights.query("arr_delay < LIMIT"))')],
]
# These stay right whatever is wrong before them.
APART = {
    "q4_unlisted": "len(flights) - len(pd.merge(flights, airports))",
    "q5_overall": 'flights.query("air_time > 0").distance.sum() / flights.air_time.sum() * 60',
}
_ON_THE_SHEET = {
    "AIRPORT": r"daytime flights from (\w+)",
    "FIRST": r"is from (\d+) to",
    "LAST": r"is from \d+ to (\d+)",
    "LIMIT": r"(\d+) or more minutes",
    "CUT": r"after month (\d+)",
    "MILES": r"flight of ([\d,]+) miles",
    "UNSEEN": r"\b([A-Da-d])\W+It shows how the line",
}


def answer_cells(notebook, changes):
    """The source of each answer cell, by its id. The last line of an answer is its value."""
    text = " ".join("".join(each["source"]) for each in notebook["cells"] if each["cell_type"] == "markdown")
    cells = {}
    for variable, code in (RIGHT | changes).items():
        for word, pattern in _ON_THE_SHEET.items():
            if word in code and (found := re.search(pattern, text)):
                code = code.replace(word, found[1].replace(",", ""))
        *lines, last = code.split("\n")
        cells.setdefault(f"{variable.partition('_')[0]}-answers", []).extend([*lines, f"{variable} = {last}"])
    return {name: "\n".join(lines) for name, lines in cells.items()}


def worked(handout, **changes):
    notebook = json.loads(handout.read_text(encoding="utf-8"))
    sources = answer_cells(notebook, changes)
    for cell in notebook["cells"]:
        cell["source"] = sources.get(cell["id"], cell["source"])
    return json.dumps(notebook)


class FlightsClassroom(Classroom):
    def __init__(self, folder, size=1, options=()):
        super().__init__(folder, size, options=("--set", "data", *options))

    def work(self, student, **changes):
        return worked(self.handout(student), **changes)


def parts_in(grade):
    """Each part's result, by its variable."""
    return {
        f"q{int(problem[-2:])}_{name}": part
        for problem, result in grade["problems"].items()
        for name, part in result["parts"].items()
    }
