"""The problems of the classification set, worked by hand. Each takes a page and the givens."""

from decimal import Decimal
from math import prod

from oracle.calculator import Row, exp, first_position, ln, log2, log10


def _surprise(page, name, p, other_route=None, **mistakes):
    value = page.either(-ln(p), other_route or -ln(p))
    return page.part(
        name, value, log10_for_ln=-log10(p), log2_for_ln=-log2(p), dropped_minus=ln(p), **mistakes
    )


def boltzmann_entropy(page, W1, W2, k_B):
    def entropy(name, states):
        log = page.step(f"log_{name}", ln(states), log10_for_ln=log10(states), skipped_logarithm=states)
        return k_B * log

    W = page.part("W", W1 * W2, 0, added_states=W1 + W2)
    S1 = page.part("S1", entropy("S1", W1), figures=4)
    S2 = page.part("S2", entropy("S2", W2), figures=4)
    page.part("S", page.either(entropy("S", W), S1 + S2), figures=4, multiplied_entropies=S1 * S2)


def surprise(page, p):
    surprises = _surprise(page, "surprises", p)
    both = page.part("both", prod(p), added_probabilities=sum(p))
    _surprise(page, "together", both, sum(surprises), multiplied_surprises=prod(surprises))


def heat(page, cup, patches):
    def bits(write, name, value):
        return write(name, page.log2(value), ln_for_log2=ln(value), log10_for_log2=log10(value))

    def in_nats(name, entropy):
        page.part(name, entropy * page.step(f"factor_{name}", ln(2), converted_backwards=1 / ln(2)))

    early = page.step("early", Row([cup, 1 - cup]))
    products = page.step("products", early * bits(page.step, "logs", early))
    in_nats("early_nats", page.part("early_bits", -sum(products), dropped_minus=sum(products)))
    places = page.step("places", patches + 1, forgot_the_cup=patches)
    in_nats("late_nats", bits(page.part, "late_bits", places))


def boltzmann_distribution(page, energies, kT):
    scores = page.part(
        "scores",
        -energies / kT,
        dropped_minus=energies / kT,
        skipped_temperature=-energies,
        multiplied_by_temperature=-energies * kT,
    )
    weights = page.part("weights", exp(scores))
    page.part("p", weights / page.part("Z", sum(weights)), not_renormalised=weights)


def cross_entropy(page, q, right, p):
    logs = page.part("logs", ln(q), log10_for_ln=log10(q), log2_for_ln=log2(q))
    page.part("one_hot", -logs[int(right) - 1], dropped_minus=logs[int(right) - 1])
    products = page.step("products", p * logs, swapped_roles=q * ln(p), entropy_of_prediction=q * logs)
    page.part("general", -sum(products), dropped_minus=sum(products))


def summed_loss(page, q):
    likelihood = page.part("likelihood", prod(q), added_probabilities=sum(q))
    losses = _surprise(page, "losses", q)
    page.part("loss", page.either(sum(losses), -ln(likelihood)), averaged=sum(losses) / len(losses))


def log_sum_exp(page, scores, right):
    top = max(scores)
    exps = page.step("exps", exp(page.part("shifted", scores - top)))
    total = page.part("total", sum(exps))
    log = page.step("log_total", ln(total), skipped_logarithm=total, log10_for_ln=log10(total))
    result = page.part("log_sum_exp", top + log, not_added_back=log)
    page.part("loss", result - scores[int(right) - 1], largest_for_right=result - top)


def descent(page, scores, right, rate):
    exps = page.step("exps", exp(scores), skipped_exponential=scores)
    p = page.part("p", exps / page.step("total", sum(exps)), not_renormalised=exps)
    target = Row(Decimal(position == right) for position in (1, 2, 3))
    gradient = page.part(
        "gradient", p - target, target_minus_prediction=target - p, scores_for_probabilities=scores - target
    )
    moves = page.step("moves", rate * gradient, skipped_rate=gradient)
    page.part("new_scores", scores - moves, climbed=scores + moves)


def wrong_twice(page, confident, unsure):
    p = Row([confident, unsure])
    _surprise(page, "losses", p, chosen_class=-ln(1 - p))
    page.part("gradients", p - 1, target_minus_prediction=1 - p)


def sigmoid(page, scores):
    gap = page.part("gap", scores[0] - scores[1])
    other = page.step("other", exp(-gap), other_class=exp(gap))
    exps = page.rounded(exp(scores))
    page.part(
        "p",
        page.either(1 / (1 + other), exps[0] / sum(exps)),
        missing_brackets=1 + other,
        not_renormalised=exp(gap),
    )


def arg_max(page, scores, T):
    best, worst = (first_position(score == pick(scores) for score in scores) for pick in (max, min))
    page.part("largest", max(scores), position_for_value=best)
    prediction = page.part("prediction", best, 0, counted_from_zero=best - 1)
    tops = []
    for name, temperature in zip(("cold", "hot"), T, strict=True):
        exps = page.step(
            name, exp(page.step(f"scaled_{name}", scores / temperature, skipped_temperature=scores))
        )
        tops.append(max(exps) / page.step(f"total_{name}", sum(exps)))
    page.part("top", Row(tops))
    page.part("greedy", Row([prediction, prediction]), 0, changed_ranking=Row([prediction, worst]))


def sampling(page, p, draws):
    totals = page.part("totals", p.running_totals(), sorted_upwards=p.backwards().running_totals())
    tokens = Row(first_position(total >= draw for total in totals) for draw in draws)
    page.part("tokens", tokens, 0, greedy_for_sampling=tokens * 0 + 1, stopped_short=tokens - 1)


BY_NUMBER = {
    1: boltzmann_entropy, 2: surprise, 3: heat, 4: boltzmann_distribution, 5: cross_entropy, 6: summed_loss,
    7: log_sum_exp, 8: descent, 9: wrong_twice, 10: sigmoid, 11: arg_max, 12: sampling,
}  # fmt: skip
