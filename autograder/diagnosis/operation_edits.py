"""The small changes to one operation that a slip can make. They depend on its shape alone."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from workings.solutions.language.expression import Call, Name, Node, Number, parse, substitute

# Each is a kind of slip, an operation, what it becomes, and the operand that the slip is about.
# The letters a to d stand for any operand.
_RULES = """
left_out_a_factor | a * b | a | b
left_out_a_factor | a * b | b | a
left_out_a_factor | a / b * c | c / b | a
left_out_a_division | a / b | a | b
left_out_a_term | a + b | a | b
left_out_a_term | a + b | b | a
left_out_a_term | a - b | -b | a
left_out_a_subtraction | a - b | a | b
gave_what_is_subtracted | a - b | b | a
gave_the_divisor | a / b | b
left_out_a_numerator | a / b | 1 / b
left_out_a_square | a^2 | a | a
left_out_a_square_root | a^0.5 | a
left_out_a_square_root | a^(1 / 2) | a
left_out_an_exponential | e^a | a
left_out_a_power | a^b | a | a | b
left_out_a_square_root | sqrt(a) | a
left_out_a_square_root | stdev(a) | variance(a)
left_out_a_square_root | pstdev(a) | pvariance(a)
left_out_a_logarithm | ln(a) | a
left_out_a_logarithm | log2(a) | a
left_out_a_logarithm | log10(a) | a
left_out_a_logarithm | log(a, b) | a
left_out_an_exponential | exp(a) | a
left_out_a_minus | -a | a
left_out_an_absolute_value | abs(a) | a
left_out_a_factorial | factorial(a) | a
left_out_a_transpose | transpose(a) | a
left_out_an_inverse | inverse(a) | a
left_out_a_division | inverse(a) | inverse(a) * det(a)
left_out_sorting | sort(a) | a
left_out_sorting | median(a) | (a[ceil(len(a) / 2)] + a[floor(len(a) / 2) + 1]) / 2
left_out_cross_terms | (a + b) * (c + d) | a * c + b * d
left_out_cross_terms | (a + b) * (c - d) | a * c - b * d
left_out_cross_terms | (a - b) * (c + d) | a * c - b * d
left_out_cross_terms | (a - b) * (c - d) | a * c + b * d
left_out_cross_terms | (a - b)^2 | a^2 + b^2
left_out_rounding | floor(a) | a
left_out_rounding | ceil(a) | a
left_out_a_function | sin(radians(a)) | 1
left_out_a_function | cos(radians(a)) | 1
left_out_a_function | sin(a) | a
left_out_a_function | cos(a) | a
left_out_a_function | tan(a) | a
left_out_a_function | tanh(a) | a
left_out_a_function | sigmoid(a) | a
left_out_a_function | cumsum(a) | a
left_out_an_entry | sum(a) | sum(a) - a[1]
left_out_an_entry | sum(a) | sum(a) - a[2]
left_out_an_entry | sum(a) | sum(a) - a[len(a)]
added_for_subtracted | a - b | a + b | b
subtracted_for_added | a + b | a - b | b
subtracted_for_added | a + b | b - a | a
multiplied_for_divided | a / b | a * b | b
divided_for_multiplied | a * b | a / b | b
divided_for_multiplied | a * b | b / a | a
added_for_multiplied | a * b | a + b | b
added_for_multiplied | product(a) | sum(a)
multiplied_for_added | a + b | a * b | b
multiplied_for_added | sum(a) | product(a)
divided_for_subtracted | a - b | a / b
subtracted_for_divided | a / b | a - b
multiplied_for_power | a^b | a * b | b
multiplied_for_power | exp(a) | e * a
power_for_multiplied | a * b | a^b
power_for_multiplied | a * b | b^a
subtracted_backwards | a - b | b - a
divided_backwards | a / b | b / a
power_backwards | a^b | b^a
arguments_backwards | log(a, b) | log(b, a)
arguments_backwards | slope(a, b) | slope(b, a)
arguments_backwards | intercept(a, b) | intercept(b, a)
matrices_backwards | a @ b | b @ a
entrywise_product | a @ b | a * b
transposed_a_matrix | a @ b | a @ transpose(b)
transposed_a_matrix | a @ b | transpose(a) @ b
added_for_multiplied | a @ b | a + b
added_for_subtracted | det(a) | a[1][1] * a[2][2] + a[1][2] * a[2][1]
left_out_a_subtraction | det(a) | a[1][1] * a[2][2]
matrix_product | a * b | a @ b
misplaced_brackets | a / (b * c) | a / b * c
misplaced_brackets | a / (b / c) | a / b / c
misplaced_brackets | a / b / c | a / (b / c)
misplaced_brackets | a / b * c | a / (b * c)
misplaced_brackets | (a + b) / c | a + b / c
misplaced_brackets | (a - b) / c | a - b / c
misplaced_brackets | a / (b + c) | a / b + c
misplaced_brackets | a / (b - c) | a / b - c
misplaced_brackets | a * (b + c) | a * b + c
misplaced_brackets | a * (b - c) | a * b - c
misplaced_brackets | a * (b + c + d) | a * b + c + d
misplaced_brackets | (a + b) * c | a + b * c
misplaced_brackets | (a - b) * c | a - b * c
misplaced_brackets | a - (b + c) | a - b + c
misplaced_brackets | a - (b - c) | a - b - c
misplaced_brackets | a - b + c | a - (b + c)
misplaced_brackets | a - b - c | a - (b - c)
misplaced_brackets | a + b / c | (a + b) / c
misplaced_brackets | a - b / c | (a - b) / c
misplaced_brackets | a / b + c | a / (b + c)
misplaced_brackets | a / b - c | a / (b - c)
misplaced_brackets | a * b + c | a * (b + c)
misplaced_brackets | a * b - c | a * (b - c)
misplaced_brackets | a * b + c + d | a * (b + c + d)
misplaced_brackets | a + b * c | (a + b) * c
misplaced_brackets | a - b * c | (a - b) * c
misplaced_brackets | (a * b)^c | a * b^c
misplaced_brackets | (a / b)^c | a / b^c
misplaced_brackets | (a / b)^c | a^c / b
misplaced_brackets | a * b^c | (a * b)^c
misplaced_brackets | a / b^c | (a / b)^c
misplaced_brackets | a^b / c | (a / c)^b
misplaced_brackets | a^(b / c) | a^b / c
misplaced_brackets | a^b / c | a^(b / c)
misplaced_brackets | a^(b * c) | a^b * c
misplaced_brackets | a^(b - c) | a^b - c
misplaced_brackets | -a^b | (-a)^b
misplaced_brackets | sqrt(a / b) | sqrt(a) / b
misplaced_brackets | sqrt(a / b) | a / sqrt(b)
misplaced_brackets | sqrt(a * b) | sqrt(a) * b
misplaced_brackets | sqrt(a) / b | sqrt(a / b)
misplaced_brackets | a / sqrt(b) | sqrt(a / b)
misplaced_brackets | exp(a / b) | exp(a) / b
misplaced_brackets | exp(a * b) | exp(a) * b
misplaced_brackets | ln(a / b) | ln(a) / b
misplaced_brackets | ln(a) / b | ln(a / b)
applied_to_each_term | (a + b)^c | a^c + b^c
applied_to_each_term | (a - b)^c | a^c - b^c
applied_to_each_term | sqrt(a + b) | sqrt(a) + sqrt(b)
applied_to_each_term | sqrt(a - b) | sqrt(a) - sqrt(b)
applied_to_each_term | ln(a + b) | ln(a) + ln(b)
applied_to_each_term | exp(a + b) | exp(a) + exp(b)
applied_to_the_sum | a^c + b^c | (a + b)^c
applied_to_the_sum | a^c - b^c | (a - b)^c
applied_to_the_sum | sum(a^b) | sum(a)^b
applied_to_the_sum | sum(a * b) | sum(a) * sum(b)
applied_to_the_sum | sum(exp(a)) | exp(sum(a))
degrees_as_radians | radians(a) | a
degrees_as_radians | a * pi / 180 | a
radians_for_degrees | degrees(a) | a
radians_for_degrees | a * 180 / pi | a
radians_as_degrees | sin(a) | sin(radians(a))
radians_as_degrees | cos(a) | cos(radians(a))
radians_as_degrees | tan(a) | tan(radians(a))
degrees_for_radians | asin(a) | degrees(asin(a))
degrees_for_radians | acos(a) | degrees(acos(a))
degrees_for_radians | atan(a) | degrees(atan(a))
other_trigonometric_ratio | sin(a) | cos(a)
other_trigonometric_ratio | sin(a) | tan(a)
other_trigonometric_ratio | cos(a) | sin(a)
other_trigonometric_ratio | cos(a) | tan(a)
other_trigonometric_ratio | tan(a) | sin(a)
other_trigonometric_ratio | tan(a) | cos(a)
other_trigonometric_ratio | asin(a) | acos(a)
other_trigonometric_ratio | acos(a) | asin(a)
other_trigonometric_ratio | atan(a) | asin(a)
ln_for_log2 | log2(a) | ln(a)
log10_for_log2 | log2(a) | log10(a)
log10_for_ln | ln(a) | log10(a)
log2_for_ln | ln(a) | log2(a)
ln_for_log10 | log10(a) | ln(a)
log2_for_log10 | log10(a) | log2(a)
other_base | log(a, b) | ln(a)
other_base | log(a, b) | log10(a)
other_base | exp(a) | 10^a
other_base | exp(a) | 2^a
other_base | 2^a | exp(a)
other_base | 10^a | exp(a)
square_for_root | sqrt(a) | a^2
root_for_square | a^2 | sqrt(a)
population_for_sample | stdev(a) | pstdev(a)
population_for_sample | variance(a) | pvariance(a)
sample_for_population | pstdev(a) | stdev(a)
sample_for_population | pvariance(a) | variance(a)
sample_for_population | a / len(b) | a / (len(b) - 1)
other_average | mean(a) | median(a)
other_average | median(a) | mean(a)
mean_for_sum | sum(a) | mean(a)
other_extreme | max(a) | min(a)
other_extreme | min(a) | max(a)
other_extreme | max(a, b) | min(a, b)
other_extreme | min(a, b) | max(a, b)
rounded_the_other_way | floor(a) | ceil(a)
rounded_the_other_way | ceil(a) | floor(a)
other_boundary | a < b | a <= b
other_boundary | a <= b | a < b
other_boundary | a > b | a >= b
other_boundary | a >= b | a > b
other_tail | normal_cdf(a) | 1 - normal_cdf(a)
other_tail | t_cdf(a, b) | 1 - t_cdf(a, b)
other_tail | chi2_cdf(a, b) | 1 - chi2_cdf(a, b)
other_tail | binomial_cdf(a, b, c) | 1 - binomial_cdf(a, b, c)
exactly_for_at_most | binomial_cdf(a, b, c) | binomial_pmf(a, b, c)
exactly_for_at_most | binomial_pmf(a, b, c) | binomial_cdf(a, b, c)
exactly_for_at_most | poisson_cdf(a, b) | poisson_pmf(a, b)
exactly_for_at_most | poisson_pmf(a, b) | poisson_cdf(a, b)
ordered_for_unordered | choose(a, b) | arrange(a, b)
unordered_for_ordered | arrange(a, b) | choose(a, b)
with_repeats | choose(a, b) | a^b
with_repeats | arrange(a, b) | a^b
with_repeats | factorial(a) | a^a
without_repeats | a^b | arrange(a, b)
unordered_without_repeats | a^b | choose(a, b)
"""


class Change(NamedTuple):
    kind: str
    becomes: Node
    about: tuple[Node, ...] = ()


@cache
def _rules_by_operation() -> dict[str, list[tuple[Node, Change]]]:
    rules: dict[str, list[tuple[Node, Change]]] = {}
    for line in _RULES.strip().splitlines():
        kind, *formulas = line.split(" | ")
        pattern, becomes, *about = map(parse, formulas)
        assert isinstance(pattern, Call)
        rules.setdefault(pattern.function, []).append((pattern, Change(kind, becomes, tuple(about))))
    return rules


def _matches(pattern: Node, node: Node, operands: dict[str, Node]) -> bool:
    if isinstance(pattern, Name) and pattern.name in ("a", "b", "c", "d"):
        return operands.setdefault(pattern.name, node) == node
    if isinstance(pattern, Number | Name) or not isinstance(node, Call):
        return pattern == node
    assert isinstance(pattern, Call)
    return (pattern.function, len(pattern.arguments)) == (node.function, len(node.arguments)) and all(
        _matches(one, other, operands) for one, other in zip(pattern.arguments, node.arguments, strict=True)
    )


def changes_to(node: Call) -> Iterator[tuple[int, Change]]:
    """Each change, with the number of its rule."""
    for number, (pattern, change) in enumerate(_rules_by_operation().get(node.function, ())):
        operands: dict[str, Node] = {}
        if _matches(pattern, node, operands):
            yield number, with_operands(change, operands)


def with_operands(change: Change, operands: dict[str, Node]) -> Change:
    about = tuple(substitute(each, operands) for each in change.about)
    return Change(change.kind, substitute(change.becomes, operands), about)
