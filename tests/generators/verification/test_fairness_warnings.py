"""Each kind of unfair problem is warned of, and sound problems that look like it are not."""

import pytest
from classroom import run

from workings.generators.verification.fairness_warnings import find_warnings, warnings_for
from workings.solutions.definition.catalog import Catalog, ProblemSet

A, B = "a: {from: 11, to: 99}", "b: {from: 101, to: 999}"
P = "p: {from: 0.1, to: 0.9, step: 0.001}"
LIST = "x: {count: 4, from: 1, to: 99}"
BLOCK = "shared: {data: {givens: {x: {count: 4, from: 1, to: 99}, t: {is: [1, 2, 3, 4]}}%s}}"
CHART = BLOCK % ", title: Data, charts: [{title: Sales, x: t, y: x}]"


def problem(givens, statement, step, more=""):
    return (
        f"title: T\ngivens: {{{givens}}}\nstatement: '{statement}'\n"
        f"steps:\n  y: {{ask: What is it, {step}}}\n{more}"
    )


def choice(right, *wrong):
    options = ", ".join(f"w{number}: {{text: {text}}}" for number, text in enumerate(wrong))
    return problem("", "S", f"options: {{r: {{text: {right}, right: true}}, {options}}}")


def write(folder, *texts, common=""):
    (folder / "set.yaml").write_text(common, encoding="utf-8")
    for number, text in enumerate(texts, start=1):
        (folder / f"own-{number}.yaml").write_text(text, encoding="utf-8")
    return ProblemSet.from_folder(folder).problems


def kinds(folder, *texts, common="", decimals=4):
    problems = write(folder, *texts, common=common)
    assert not run("verify", folder, "--seeds", 1, "--json").lines[0]["failures"]
    return [each.kind for found in find_warnings(problems, decimals).values() for each in found]


UNFAIR = {
    "rounded_given": [
        problem(P, "{{ p:2 }}", "is: 3 * p"),
        problem(P, "{{ 100 * p:0 }}%", "is: 3 * p"),
        problem(f"{P}, q: {{is: 1 - p}}", "{{ p:2 }}", "is: 3 * q"),
        problem(f"{A}, p: {{is: a / 7}}", "{{ a }} sevenths is {{ p:2 }}", "is: 3 * p"),
        problem("x: {count: 3, from: 1, to: 2, step: 0.001}", "{{ x:1 }}", "is: sum(x)"),
        problem("r: {one_of: [{w: tea, c: 1.234}, {w: jam, c: 2.5}]}", "{{ r.w }} {{ r.c:1 }}", "is: r.c"),
        problem(LIST, "{{ x[1] }} and {{ x[2] }}", "is: sum(x)"),
    ],
    "hidden_given": [
        problem(f"{A}, {B}", "{{ a }}", "is: a * b"),
        problem(f"{A}, {B}", "{{ a }}", "region: a < x < b"),
        problem(f"{A}, {B}", "{{ a }}", "is: a * b, hint: 'Use {{ b }}', note: '{{ b }}'"),
        problem(f"{A}, {B}, c: {{is: 2 * b}}", "{{ a }}", "is: a * c"),
        problem(f"{A}, b: {{one_of: [2, 3]}}", "{{ a }}", "formula: a * x^b, variables: {x: [1, 2]}"),
        problem(
            A, "Is it large?", "options: {big: {text: Y, right: a > 50}, small: {text: N, right: a <= 50}}"
        ),
        problem(
            "mu: {from: 50, to: 60}, x: {mean: mu, sd: 4, count: 5, places: 1}", "{{ x }}", "is: mean(x) - mu"
        ),
    ],
    "tiny_answer": [
        problem(A, "{{ a }}", "is: a * 1e-10"),
        problem(A, "{{ a }}", "is: a / 100000, places: 2"),
        problem(LIST, "{{ x }}", "is: x * 1e-9"),
    ],
    "constant_answer": [
        problem(A, "{{ a }}", "is: a / a"),
        problem(A, "{{ a }}", "is: 2 * 21"),
        problem(A, "{{ a }}", "is: tanh(a)"),
        problem(LIST, "{{ x }}", "is: x / 2", "  z: {ask: And, is: sum(x) / mean(x)}"),
        problem(A, "{{ a }}", "options: {big: {text: Y, right: a > 5}, small: {text: N, right: a <= 5}}"),
    ],
    "wide_range": [
        problem(A, "{{ a }}", "is: z * 7000").replace("steps:\n", "steps:\n  z: {is: a / 1009, places: 4}\n"),
        problem(A, "{{ a }}", "is: a / 7, tolerance: {absolute: 9}"),
    ],
    "no_value": [
        problem("", "S", "formula: ln(x - z), variables: {x: [1, 2], z: [3, 4]}"),
        problem(A, "{{ a }}", "formula: sqrt(x - a), variables: {x: [0, 50]}"),
        problem("", "S", "formula: asin(x), variables: {x: [2, 5]}"),
    ],
    "picture": [problem(A, "{{ a }} ![A ramp](ramp.png)", "is: 2 * a")],
    "option_length": [
        choice("Because the estimate is unbiased whatever the size of the sample", "No", "Luck")
    ],
}
SOUND = [
    problem(A, "{{ a }}", "region: abs(Z) > a"),
    problem("", "S", "formula: ln(x - z), variables: {x: [1, 4], z: [2, 3]}"),
    problem("", "S", "formula: (-1)^n / n, variables: {n: [1, 9]}"),
    problem(LIST, "{{ x }}", "is: mean(x)", "  freedom: {ask: And, is: len(x) - 1}"),
    problem(A, "{{ a }}", "match: {It: big if a > 50 else small, One: small}, to: {big: Big, small: Small}"),
    problem("p: {from: 0.1, to: 0.9, step: 0.01}", "{{ p:2 }}", "is: 3 * p"),
    problem(f"{P}, q: {{is: p, places: 2}}", "{{ q:2 }}", "is: 3 * q"),
    problem(P, "{{ p }}, or about {{ p:1 }}", "is: 3 * p"),
    problem(P, "{{ p:2 }}", "is: 3 * p, tolerance: {absolute: 0.02}"),
    problem(P, "{{ 100 * p:1 }}%", "is: 3 * p"),
    problem(f"{A}, {P}", "{{ a }} and {{ p:1 }}", "is: 3 * a"),
    problem(f"{A}, {B}", "$x^2 - {{ a + b }} x + {{ a * b }}$", "is: 'min(a, b)'"),
    problem(f"{A}, {B}", "{{= a * x + b }}", "is: -b / a"),
    problem(f"{A}, c: {{is: 2 * a}}, g: {{is: 9.81}}", "Twice {{ a }}", "is: c * g"),
    problem(f"{A}, {B}", "{{ a }}", "is: a * b").replace("What is it", "'Times {{ b }}'"),
    problem("s: {shares: 3, step: 0.01}", "{{ s[1] }} and {{ s[2] }}", "is: 's[3]'"),
    problem(
        f"{A}, r: {{one_of: [{{w: twice, k: 2}}, {{w: thrice, k: 3}}]}}", "{{ r.w }} {{ a }}", "is: a * r.k"
    ),
    problem(LIST, "See the table.", "is: sum(x)", "show: [{table: {Mass: x}}]"),
    problem(LIST, "See the plot.", "is: max(x)", "show: [{box: {Mass: x}, alt: A box plot}]"),
    problem(A, "{{ a }}", "is: a * 1e-10, figures: 3"),
    problem(A, "{{ a }}", "is: '[a, a * 1e-10]'"),
    problem(A, "{{ a }}", "is: log10(a)", "  z: {ask: And, is: log10(2)}\n  o: {ask: And, is: 0}"),
    problem(
        "w: {one_of: [Tea, Jam]}, m: {one_of: [2.537], places: 3, measured: true}",
        "{{ w }}: {{ m }}",
        "is: 3 * m, figures: 3",
    ),
    problem("w: {one_of: [Tea, Jam]}", "{{ w }} is 3 for 2.", "is: 3 / 2"),
    problem(A, "{{ a }}", "is: a / 7", "  z: {ask: And, is: y * 70000}"),
    problem(A, "{{ a }}", "is: a / 7, tolerance: {relative: 0.05}"),
    choice("The estimate is unbiased for any sample", "The estimate is always exact", "It is luck"),
]


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind in UNFAIR for text in UNFAIR[kind]])
def test_an_unfair_problem_is_warned_of(tmp_path, kind, text):
    assert kind in kinds(tmp_path, text)


@pytest.mark.parametrize("text", SOUND)
def test_a_sound_problem_is_not(tmp_path, text):
    assert kinds(tmp_path, text) == []


def test_shared_data_counts_as_shown_only_under_a_title(tmp_path):
    text = problem("", "Add the sales.", "is: sum(data.x)", "uses: data")
    assert kinds(tmp_path, text, common=BLOCK % "") == ["hidden_given"]
    assert kinds(tmp_path, text, common=CHART) == []
    [line] = run("verify", tmp_path, "--seeds", 20, "--json").lines
    assert (line["distinct"], line["sharing_rate"]) == (20, 0)


# The longest of four is right in 4 or more of 6 by a chance of 3.8%, and in 3 or more by one of 17%.
@pytest.mark.parametrize(("longest", "warnings"), [(4, 4), (3, 0)])
def test_the_longest_option_may_be_right_as_often_as_chance_has_it(tmp_path, longest, warnings):
    short, middling, long, longer = (f"It is {'very ' * count}large" for count in (2, 3, 4, 5))
    texts = [choice(longer, short, middling, long)] * longest + [choice(long, short, middling, longer)] * 3
    assert kinds(tmp_path, *texts[:6]) == ["option_length"] * warnings


def test_strict_fails_on_a_warning_at_the_decimals_given(tmp_path):
    problems = write(tmp_path, problem(A, "{{ a }}", "is: a / 10000"))
    verify = ("verify", tmp_path, "--seeds", 3)
    assert run(*verify, "--strict", "--json").lines[0]["warnings"] == []
    first = warnings_for(problems, 1)[0]
    assert "own-1.yaml, line 5: " in first
    assert f"Warning: {first}" in run(*verify, "--decimals", 1).out
    ran = run(*verify, "--decimals", 1, "--strict", "--json", fails=True)
    assert ran.lines[0]["warnings"][0]["message"] == first
    assert first in ran.err


def test_our_own_options_tell_nothing_by_their_length():
    catalog, ranks = Catalog(), []
    for line in run("show", *catalog.sets, "--seed", 0, "--json").lines:
        for part in (each for each in line["parts"].values() if each["kind"] == "choice"):
            lengths = [len(text) for text in part["options"].values()]
            right = len(part["options"][part["answer"]])
            ranks.append((right == max(lengths), right == min(lengths), 1 / len(lengths)))
    longest, shortest, by_chance = map(sum, zip(*ranks, strict=True))
    assert max(longest, shortest) <= by_chance + 1
