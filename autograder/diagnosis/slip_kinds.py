"""The kinds of slip that are searched for: how common each is, and how it is put into words."""

from typing import NamedTuple


class SlipKind(NamedTuple):
    # How often students make it, against the other kinds. Its edits at a part share this between them.
    weight: float
    # Ends the sentence "This looks like what you get". It holds for any student's numbers.
    wording: str
    # The same, with gaps for what the slip is about. It is used where all of those can be named.
    specific: str = ""
    # The same slip in any problem, so that a class's report gives it one row.
    is_topic: bool = False
    # False where naming it would all but state the answer. Only staff hear of those.
    is_told: bool = True


def _topic(weight: float, wording: str) -> SlipKind:
    return SlipKind(weight, wording, is_topic=True)


KINDS = {
    # Something is left out.
    "left_out_a_factor": SlipKind(10, "with a factor left out", "without multiplying by {}"),
    "left_out_a_division": SlipKind(10, "with a division left out", "without dividing by {}"),
    "left_out_a_term": SlipKind(8, "with a term of a sum left out", "without adding {}"),
    "left_out_a_subtraction": SlipKind(8, "with a subtraction left out", "without subtracting {}"),
    "gave_what_is_subtracted": SlipKind(
        6, "by giving an amount that still has to be subtracted", "without subtracting from {}"
    ),
    "gave_the_divisor": SlipKind(3, "by giving only what is to be divided by"),
    "left_out_a_numerator": SlipKind(1, "with 1 on top of a fraction, where something else belongs"),
    "left_out_a_power": SlipKind(6, "with a power left out", "without raising {} to the power {}"),
    "left_out_a_square": SlipKind(8, "without squaring", "without squaring {}"),
    "left_out_a_square_root": _topic(10, "without the square root"),
    "left_out_a_logarithm": _topic(6, "without taking the logarithm"),
    "left_out_an_exponential": _topic(6, "without raising e to the power"),
    "left_out_a_minus": SlipKind(8, "with a minus sign left out"),
    "left_out_an_absolute_value": _topic(5, "without taking the absolute value"),
    "left_out_a_factorial": SlipKind(3, "with a factorial left out"),
    "left_out_a_transpose": _topic(6, "without transposing"),
    "left_out_an_inverse": _topic(4, "without inverting the matrix"),
    "left_out_sorting": _topic(4, "without sorting first"),
    "left_out_cross_terms": _topic(5, "by multiplying out brackets without the middle terms"),
    "left_out_rounding": SlipKind(3, "without going to a whole number where one is needed"),
    "left_out_a_function": SlipKind(3, "with a function left out"),
    "left_out_an_entry": SlipKind(2, "with one entry left out of a sum"),
    "stopped_early": SlipKind(10, "by stopping before the last step", "by stopping at {}"),
    "gave_a_piece": SlipKind(4, "by working out only one piece of the calculation"),
    # The wrong operation.
    "added_for_subtracted": SlipKind(
        5, "by adding where you should subtract", "by adding {}, where it should be subtracted"
    ),
    "subtracted_for_added": SlipKind(
        5, "by subtracting where you should add", "by subtracting {}, where it should be added"
    ),
    "multiplied_for_divided": SlipKind(
        6, "by multiplying where you should divide", "by multiplying by {}, where you should divide"
    ),
    "divided_for_multiplied": SlipKind(
        5, "by dividing where you should multiply", "by dividing by {}, where you should multiply"
    ),
    "added_for_multiplied": SlipKind(
        3, "by adding where you should multiply", "by adding {}, where you should multiply"
    ),
    "multiplied_for_added": SlipKind(
        2, "by multiplying where you should add", "by multiplying by {}, where you should add"
    ),
    "divided_for_subtracted": SlipKind(1, "by dividing where you should subtract"),
    "subtracted_for_divided": SlipKind(1, "by subtracting where you should divide"),
    "multiplied_for_power": SlipKind(
        3, "by multiplying where a power is needed", "by multiplying by {}, where it should be a power"
    ),
    "power_for_multiplied": SlipKind(0.5, "with a power where you should multiply"),
    "subtracted_backwards": SlipKind(5, "by subtracting the wrong way round"),
    "divided_backwards": SlipKind(6, "by dividing the wrong way round"),
    "power_backwards": SlipKind(3, "with the base and the power swapped"),
    "arguments_backwards": SlipKind(2, "with two quantities in each other's places"),
    "matrices_backwards": _topic(8, "by multiplying the matrices in the other order"),
    "entrywise_product": _topic(6, "by multiplying entry by entry, and not row by column"),
    "transposed_a_matrix": _topic(3, "with the rows and the columns of one matrix mixed up"),
    "matrix_product": _topic(2, "by multiplying row by column, and not entry by entry"),
    "misplaced_brackets": SlipKind(5, "with brackets missing, or in the wrong place"),
    "applied_to_each_term": SlipKind(
        3, "by taking a power, root or function of each term, and not of their sum"
    ),
    "applied_to_the_sum": SlipKind(
        3, "by adding up first, where each term should be worked out before adding"
    ),
    # The wrong function.
    "degrees_as_radians": _topic(10, "if your calculator takes an angle in degrees to be in radians"),
    "radians_as_degrees": _topic(6, "if your calculator takes an angle in radians to be in degrees"),
    "radians_for_degrees": _topic(10, "with the angle in radians, where degrees are needed"),
    "degrees_for_radians": _topic(5, "with the angle in degrees, where radians are needed"),
    "other_trigonometric_ratio": _topic(7, "with sine, cosine and tangent mixed up"),
    "ln_for_log2": _topic(8, "with ln, where the logarithm to base 2 is needed"),
    "log10_for_log2": _topic(8, "with the logarithm to base 10, where base 2 is needed"),
    "log10_for_ln": _topic(8, "with the logarithm to base 10, where ln is needed"),
    "log2_for_ln": _topic(4, "with the logarithm to base 2, where ln is needed"),
    "ln_for_log10": _topic(8, "with ln, where the logarithm to base 10 is needed"),
    "log2_for_log10": _topic(2, "with the logarithm to base 2, where base 10 is needed"),
    "other_base": SlipKind(3, "with the wrong base"),
    "square_for_root": SlipKind(2, "by squaring, where a square root is needed"),
    "root_for_square": SlipKind(1, "with a square root, where you should square"),
    "population_for_sample": _topic(10, "by dividing by the number of values, and not by one fewer"),
    "sample_for_population": _topic(10, "by dividing by one fewer than the number of values"),
    "other_average": _topic(5, "with the mean and the median mixed up"),
    "mean_for_sum": SlipKind(3, "by taking the mean, where the total is needed"),
    "other_extreme": SlipKind(3, "with the largest and the smallest mixed up"),
    "rounded_the_other_way": SlipKind(4, "by going to the whole number on the other side"),
    "other_boundary": _topic(6, "with the values on the boundary counted on the wrong side"),
    "other_tail": _topic(8, "with the area on the other side"),
    "exactly_for_at_most": _topic(5, "with “exactly” and “at most” mixed up"),
    "ordered_for_unordered": _topic(8, "if each order is counted as a different choice"),
    "unordered_for_ordered": _topic(8, "if order is ignored"),
    "without_repeats": _topic(6, "if nothing can be picked twice"),
    "with_repeats": _topic(4, "if the same thing can be picked again, and order counts"),
    "unordered_without_repeats": _topic(5, "if order is ignored and nothing can be picked twice"),
    # The wrong number.
    "wrong_number": SlipKind(8, "with one number used where another belongs", "with {} where {} belongs"),
    "exchanged_numbers": SlipKind(
        4, "with two numbers in each other's places", "with {} and {} in each other's places"
    ),
    "one_too_many": SlipKind(4, "with one of the numbers too large by one", "with {} where {} belongs"),
    "one_too_few": SlipKind(4, "with one of the numbers too small by one", "with {} where {} belongs"),
    "complement": SlipKind(
        4, "with a probability or a share taken from 1", "with 1 minus {0} where {0} belongs"
    ),
    "lost_a_sign": SlipKind(3, "with the sign of one number changed", "with the sign of {} changed"),
    "rounded_early": SlipKind(2, "by rounding too much along the way. Keep more digits until the end"),
    "miscopied": SlipKind(1, "with a number copied wrongly", "with {} copied as {}"),
    "off_by_one": SlipKind(1, "with one added or taken away at the end", is_told=False),
    # Something too many. A key that lacks it is found by these.
    "doubled": SlipKind(3, "with an extra doubling"),
    "halved": SlipKind(3, "with an extra halving"),
    "misplaced_point": SlipKind(3, "with the decimal point in the wrong place"),
    "scaled": SlipKind(0.5, "with an extra constant factor"),
    "extra_square": SlipKind(1.5, "by squaring once too often"),
    "extra_square_root": SlipKind(1.5, "with a square root that does not belong"),
    "extra_minus": SlipKind(1, "with a minus sign that does not belong"),
    "extra_function": SlipKind(
        0.3, "with a logarithm, an exponential or an absolute value that does not belong"
    ),
    "rearranged": SlipKind(1, "with the right numbers in the wrong places"),
    "reciprocal": SlipKind(2, "with a fraction upside down"),
    "extra_factor": SlipKind(2, "with an extra factor", "by multiplying by {} once too often"),
    "extra_division": SlipKind(2, "with an extra division", "by dividing by {} once too often"),
    "extra_term": SlipKind(1, "with an extra term", "by adding {} once too often"),
    "extra_subtraction": SlipKind(1, "with an extra subtraction", "by subtracting {} once too often"),
    "another_part": SlipKind(2, "for another part of this problem"),
}
