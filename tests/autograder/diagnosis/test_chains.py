import pytest
from own_problems import key_of, last_result


@pytest.mark.parametrize(
    ("typed", "verdict", "false"),
    [
        ("14/8 = 7/4 = 1.57", "incorrect", "7/4 does not equal 1.57"),
        ("x = 14/8 = 7/3 = 2.3333", "incorrect", "14/8 does not equal 7/3"),
        ("14 ÷ 8 ≈ 1.57", "incorrect", "14 / 8 does not equal 1.57"),
        ("14/8 = 7/3 = 1.75", "correct", "14/8 does not equal 7/3"),
        ("14/8 = 7/4 = 1.75", "correct", None),
        ("14/8 = 1.8 = 1.75", "correct", None),
        ("P(X = 1) = 1.75", "correct", None),
        ("x1 = 1.75", "correct", None),
        ("e = 1.75", "correct", None),
        # Each side goes on from the last, which is untidy and not false.
        ("6 + 8 = 14 / 8 = 1.75", "correct", None),
        # Its decimals were rounded on the way.
        ("e^2 / (e^2 + 1) = 7.39 / 8.39 = 0.8808", "incorrect", None),
        ("2/3 = 0.66", "incorrect", None),
        ("2/3 = 66.7%", "incorrect", None),
    ],
)
def test_the_first_false_equality_is_named(typed, verdict, false):
    result = last_result(key_of({"a": 14}, {"x": "a / 8"}), typed)
    says = result.diagnosis.says if result.diagnosis else ""
    assert result.verdict == verdict
    assert says.startswith(false) if false else "does not equal" not in says


def test_a_given_is_exact_and_units_are_converted():
    key = key_of({"a": 2.5}, {"x": {"is": "a * 4", "unit": "m", "ask": "How far?"}})
    assert "2.5*4 does not equal 10.3" in last_result(key, "2.5*4 = 10.3").diagnosis.says
    assert last_result(key, "2.5*4 = 1000 cm = 10 m").diagnosis is None
    assert "100 cm does not equal 10 m" in last_result(key, "100 cm = 10 m").diagnosis.says


def test_a_chain_is_checked_beside_a_declared_mistake():
    key = key_of({"a": 14}, {"x": "a / 8"}, mistakes={"times": {"x": "a * 8", "say": "You multiplied."}})
    result = last_result(key, "14/8 = 112")
    assert result.mistake == "times"
    assert result.diagnosis.says.startswith("14/8 does not equal 112")
