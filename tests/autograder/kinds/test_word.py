"""Words and short phrases, and which typing slips are forgiven."""

import pytest

from workings.errors import DefinitionError

FITTING = """
steps:
  x: {ask: a, word: [overfitting, overfit, high variance]}
mistakes:
  opposite: {x: [underfitting, high bias], say: That is the opposite.}
"""
SPELLINGS = {
    "correct": [
        "overfitting", "Overfitting.", "OVER-FITTING!", "over fitting", "over–fitting", '"overfit"',
        "overfiting", "ovrefitting", "overfittting", "overfittinh", "over-fiting", "voerfitting",
        "High-Variance", ["overfit"], "a high varience", " high\u00a0variance ",
    ],
    "opposite": ["underfitting", "Under-fitting.", "underfiting", "high bias"],
    "incorrect": [
        "ovrfiting", "not overfitting", "overfitting or underfitting", "low variance", "high covariance",
        "fitting", "nigh variance", 7,
    ],
    "unreadable": ["overfitting " * 20, "?!", True, "x" * 100_000],
}  # fmt: skip
DIFFERENT_TERMS = """
overfitting/underfitting hypotonic/hypertonic endothermic/exothermic convex/concave biased/unbiased
symmetric/asymmetric alkane/alkene alkene/alkyne cyclohexane/cyclohexene propanol/propanal ethanol/methanol
sulfate/sulfite nitrate/nitrite chloride/chlorine lactose/lactase afferent/efferent absorption/adsorption
abduction/adduction microstate/macrostate mitosis/meiosis causal/casual discrete/discreet quartile/quantile
quantile/quintile neutron/neuron simulation/stimulation regression/repression prophase/prophage
deduction/reduction variance/covariance stationary/stationery periodic/aperiodic isotropic/isotopic
intracellular/intercellular type_I_error/type_II_error L1_penalty/L2_penalty float16/float32 mean/mode
"""


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [(t, v) for v, each in SPELLINGS.items() for t in each],
    ids=lambda each: str(each)[:30],
)
def test_spellings(problem, typed, verdict):
    assert problem(FITTING).verdict(typed) == verdict


@pytest.mark.parametrize("pair", DIFFERENT_TERMS.split())
def test_a_different_term_is_never_a_slip(problem, pair):
    one, other = pair.replace("_", " ").split("/")
    both = (
        problem(f"steps: {{x: {{ask: a, word: {one}}}}}"),
        problem(f"steps: {{x: {{ask: a, word: {other}}}}}"),
    )
    assert [both[0].verdict(other), both[1].verdict(one)] == ["incorrect", "incorrect"]
    assert both[0].verdict(one) == "correct"


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        ("regularization", "Regularisation"),
        ("regularization", "regularisaton"),
        ("naive Bayes", "naïve bayes"),
        ("Bayes' rule", "the Bayes rule"),
        ("cross-validation", "crossvalidaton"),
        ("residual", "residuals"),
        ("photosynthesis", "photosinthesis"),
    ],
)
def test_the_same_term(problem, word, typed):
    assert problem(f"steps: {{x: {{ask: a, word: {word}}}}}").verdict(typed) == "correct"


def test_a_declared_wrong_word_is_never_a_slip(problem):
    written = problem("steps: {x: {ask: a, word: zorbing}}\nmistakes: {other: {x: zorbling, say: s}}")
    assert [written.verdict("zorbling"), written.verdict("zorbbing")] == ["other", "correct"]


def test_a_word_follows_from_an_earlier_number(problem):
    written = problem("""
steps:
  p: {is: 0.03, ask: a}
  x: {ask: a, word: "{{ 'reject' if p < 0.05 else 'retain' }}"}
""")
    assert written.verdict("retain", p=0.3) == "follow_through"
    assert written.verdict("retain", p=0.03) == written.verdict("retain", p=0) == "incorrect"


def test_verify_refuses_a_wrong_word_that_is_right(problem):
    written = problem("steps: {x: {ask: a, word: overfit}}\nmistakes: {same: {x: Over-fit, say: s}}")
    with pytest.raises(DefinitionError, match="gives a right answer"):
        written.part().verify()
