"""Printed tables, and the customary values of constants. The entries are any statistics book's."""

import pytest

# For each step, the spellings that get each verdict.
CASES = {
    # z is 1.1818, and the table has 0.8810 at 1.18 and 0.8830 at 1.19.
    "is: 1 - normal_cdf(1.3 / 1.1)": {"correct": "0.1186|0.1190|0.119", "incorrect": "0.1170|0.1210|0.8810"},
    # The table has 0.1056 at -1.25 and 0.9525 at 1.67.
    "is: normal_cdf(5 / 3) - normal_cdf(-5 / 4)": {"correct": "0.8466|0.8469", "incorrect": "0.8489"},
    "is: normal_inv(0.05)": {"correct": "-1.6449|-1.645|-1.64|-1.65", "incorrect": "-1.66|-1.96"},
    "is: 100 + 15 * normal_inv(0.9)": {"correct": "119.2233|119.2|119.23", "incorrect": "119.35"},
    # t is 2.131 with 15 degrees of freedom, and 2.120 with 16.
    "is: 't_inv(0.975, 15) * 12.7 / 4'": {"correct": "6.7674|6.7659", "incorrect": "6.7310|6.2230"},
    # There is no row for 44, and that for 40 has 2.021.
    "is: 't_inv(0.975, 44) * 2'": {"correct": "4.0307|4.042", "incorrect": "4.084|3.92"},
    "is: 'chi2_inv(0.95, 4)'": {"correct": "9.4877|9.488|9.49", "incorrect": "7.815|11.07"},
    "is: 'f_inv(0.95, 3, 12)'": {"correct": "3.4903|3.49", "incorrect": "8.74|3.26"},
    # With 10 degrees of freedom, 2 lies between 1.812 and 2.228.
    "is: '1 - t_cdf(2, 10)'": {
        "correct": "0.0367|0.025 < p < 0.05|0.05 > P > 0.025|between 0.025 and 0.05",
        "incorrect": "0.01 < p < 0.025|0.05 < p < 0.1|0 < p < 1|p < 0.05",
    },
    "is: '1 - chi2_cdf(20, 4)'": {"correct": "p < 0.005|p < 0.001", "incorrect": "p > 0.1|p < 0.0001"},
    "is: 1 / 27": {"unreadable": "0.025 < p < 0.05"},
    "is: 12 * g, unit: N": {"correct": "117.72|117.6|117.6798", "incorrect": "120|118.5"},
    "is: 2 * N_A": {"correct": "1.204e24|1.2044e24", "incorrect": "1.21e24"},
    "is: speed_of_light / 5e6, places: 2": {"correct": "59.96|60", "incorrect": "59.00"},
}


@pytest.mark.parametrize("step", CASES)
def test_spellings(question, step):
    question(step).check(CASES[step])


def test_staff_are_told_which_table_gave_the_answer(question):
    assert (
        "with z rounded to 2 decimals" in question("is: 1 - normal_cdf(1.3 / 1.1)").marked("0.1190").accepted
    )


def test_later_parts_go_on_from_a_tables_value(problem):
    asked = problem(
        "steps: {p: {is: 1 - normal_cdf(1.3 / 1.1), ask: a}, x: {is: 5000 * p, ask: a, places: 1}}"
    )
    assert asked.verdict("595.0", p="0.1190") == asked.verdict("595.0") == "correct"


def test_a_table_never_lets_in_a_declared_mistake(problem):
    # By the nearest row, t with 500 degrees of freedom is 1.960.
    asked = problem("""
steps: {x: {is: "t_inv(0.975, 500)", ask: a}}
mistakes: {with_z: {x: normal_inv(0.975), say: s}}
""")
    asked.check({"correct": "1.9647", "with_z": "1.96"})


def test_a_given_of_the_same_name_takes_the_place_of_a_constant(problem):
    asked = problem("givens: {g: {is: 9.81}}\nsteps: {x: {is: 12 * g, ask: a}}", "Take g as {{ g }}.")
    asked.check({"correct": "117.72", "incorrect": "117.6"})
