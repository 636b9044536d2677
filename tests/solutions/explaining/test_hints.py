"""A ladder of hints tells more at each rung, and never an answer."""

import re
from functools import cache

import pytest
from oracle.printed_lines import value_of

from workings.generators.handouts.sheet import Question, Sheet
from workings.solutions.explaining.clues import Clues
from workings.solutions.hints import hint_ladder
from workings.solutions.parts import BasePart, part_of, parts_of
from workings.solutions.rendering.markup import as_html, as_plain

CRATE = """
givens: {m_kg: {is: 12.5}, tilt: {is: 28}, secret: {is: 0.37}}
statement: A crate of mass {{ m_kg }} kg rests on a ramp at $\\theta = {{ tilt }}°$. Nothing else touches it.
steps:
  w_n: {is: m_kg * 9.81, ask: Find the weight.}
  n_n: {is: w_n * cos(radians(tilt)), ask: Find the normal force., hint: Resolve across the ramp.}
  f_n: {is: secret * n_n, ask: Guess the friction.}
  again: {is: tilt, ask: Give the angle.}
"""


def numbers_in(text):
    return {float(each) for each in re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d{3})", "", text))}


def plain_ladder(key, name):
    return [as_plain(each) for each in hint_ladder(part_of(key, name))]


def test_a_ladder_goes_from_what_is_needed_to_the_first_line(written):
    assert plain_ladder(written(CRATE), "n_n") == [
        "From the question, you need “θ = 28°”. You also need your answer to “Find the weight”.",
        "Resolve across the ramp.",
        "Work out weight × cos(θ°).",
        "With your numbers, that is weight × cos(28°).",
    ]


def test_a_hidden_given_and_an_answer_that_is_a_given_are_not_shown(written):
    key = written(CRATE)
    assert numbers_in(" ".join(plain_ladder(key, "f_n") + plain_ladder(key, "again"))) == set()


@pytest.mark.parametrize(
    ("steps", "secret"),
    [
        ("x: {is: a / b, form: lowest_terms, ask: Find the share.}", "3 / 7"),
        ("x: {is: (a + b) / 12, ask: Find it.}\n  df: {is: 12, ask: Find the divisor.}", "12"),
        ("x: {is: 'median([a, b, 9])', ask: Find the centre.}\n  y: {word: median, ask: Name it.}", "median"),
        ("x: {is: 1 + exp(-a), ask: Find it.}\n  f: {formula: 1 + exp(-z), variables: [z], ask: Any.}", "e^"),
        ("x: {is: 'det(identity(4) * a) + b', ask: Find it.}", "81"),
        ("x: {is: a * b, ask: Find it.}\n  y: {is: x + a * b, ask: Double it.}", "21"),
    ],
)  # fmt: skip
def test_what_would_give_an_answer_away_is_left_out(written, steps, secret):
    opening = "givens: {a: {is: 3}, b: {is: 7}}\nstatement: Take {{ a }} and {{ b }}."
    key = written(f"{opening}\nsteps:\n  {steps}")
    assert [hint for part in parts_of(key) for hint in plain_ladder(key, part.name) if secret in hint] == []


def test_every_number_in_a_hint_is_on_the_sheet_or_in_a_formula(ladders):
    """So none is an answer or a hidden given. Counts and positions are small whole numbers."""
    for part, rungs in ladders:
        question, graph = Question(1, part.key), part.key.graph
        texts = [question.statement, *(each.text for each in Sheet([question]).exhibits)]
        texts += [text for each in question.parts for text in (each.ask, *each.options.values())]
        texts += [
            *graph.sources.values(),
            *(step.note or "" for step in graph.steps.values() if not step.ask),
        ]
        texts += [option.right or "" for option in getattr(part.step, "options", {}).values()]
        # Physical constants, and the numbers that convert percentages and degrees.
        allowed = numbers_in(" ".join(map(as_plain, texts))) | {
            *range(11),
            16,
            100,
            180,
            6.626,
            34,
            299800000,
        }
        assert numbers_in(" ".join(map(as_plain, rungs))) - allowed == set(), (part.key.problem.id, rungs)


def test_no_hint_states_a_formula_an_option_or_a_word(ladders):
    @cache
    def bare(text):
        return re.sub(r"[\s*·×]", "", as_plain(text).replace("−", "-")).casefold()

    for part, rungs in ladders:
        question = Question(1, part.key)
        asked = bare(question.statement) + "".join(bare(each.ask) for each in question.parts)
        answers = [
            each.options[x] for each in question.parts if each.kind.startswith("choice") for x in each.answer
        ]
        answers += [
            each.shown_answer
            for each in question.parts
            if each.kind in ("formula", "equation", "region", "word")
        ]
        told = [each for each in map(bare, answers) if each not in asked and len(each) > 4]
        assert [each for each in told if each in "".join(map(bare, rungs))] == [], part.key.problem.id


def test_a_first_line_of_plain_numbers_comes_to_the_answer(ladders):
    checked = 0
    for part, rungs in ladders:
        line = re.fullmatch(
            r"(?:With your numbers, that is|For the first entry, work out) (.*)\.", as_plain(rungs[-1])
        )
        if (
            line
            and not re.search(r"[A-Za-df-z]", re.sub(r"ln|log|sin|cos|tan|choose", "", line[1]))
            and "," not in line[1]
        ):
            # A given that the question leaves to be worked out is rounded in the key.
            assert float(value_of(line[1])) == pytest.approx(float(part.numbers[0].value), rel=1e-3), line[1]
            checked += 1
    assert checked > 130


def test_no_part_is_left_with_filler(ladders):
    for part, rungs in ladders:
        assert rungs and not any("<code>\\" in as_html(each) or "$" in as_plain(each) for each in rungs), (
            rungs
        )
        assert BasePart.general_hint.fget(part) not in rungs
        if part.ranges and re.search(r"[-+*/^(]", part.step.formula):
            # What is needed, unless the formula holds no given, and then a rule.
            assert re.search(r"[Yy]ou need", rungs[0]) or not part.key.graph.needs[part.name], rungs
            assert part.general_hint not in rungs, (part.key.problem.id, part.name)


def test_numbers_that_are_typed_into_the_question_are_pointed_to(written):
    key = written(
        "statement: Go 36 km in 4 hours, with 9 stops.\nsteps:\n  v: {is: 36 / 4, ask: Find the speed.}"
    )
    assert plain_ladder(key, "v") == ["From the question, you need the 36 and the 4.", "Work out 36 / 4."]


def test_a_kind_that_says_nothing_still_has_a_ladder(written):
    class Silent(BasePart):
        form = "a line for each stage"
        check = classmethod(lambda cls, step, checker, names: None)

    key = written(CRATE)
    part = Silent(key, "w_n", key.graph.steps["w_n"])
    first, last = hint_ladder(part)
    assert first == "From the question, you need “A crate of mass 12.5 kg rests”."
    assert "a line for each stage" in last
    assert part.hints(Clues(key, "w_n")) == [last]
