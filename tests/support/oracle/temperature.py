"""The numeric problems of the temperature set, worked by hand. Each takes a page and the givens."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

from oracle.calculator import each, exp, first_position, ln, log2, log10, ten_to

NINE_TENTHS = Decimal("0.9")


def _scaled(write, scores, T, **mistakes):
    return write(
        "scaled", scores / T, skipped_temperature=scores, multiplied_by_temperature=scores * T, **mistakes
    )


def _bits(write, name, page, p):
    return write(name, page.log2(p), log10_for_log2=log10(p), ln_for_log2=ln(p))


def _times(page, name, large, small, places=2, **mistakes):
    page.part(
        name,
        large / small,
        places,
        divided_upside_down=small / large,
        subtracted_for_ratio=large - small,
        increase_for_ratio=(large - small) / small,
        **mistakes,
    )


def divide_scores(page, scores, T):
    _scaled(page.part, scores, T, subtracted_temperature=scores - T)


def exp_key(page, x):
    page.part("values", exp(x), 6, ten_for_e=ten_to(x), multiplied_by_e=exp(1) * x, flipped_exponent=exp(-x))


def softmax_of_two(page, scores, T, settings=None):
    scaled = _scaled(page.part, scores, T)
    exps = page.part(
        "exps",
        exp(scaled),
        divided_after_exponentiating=exp(scores) / T,
        skipped_exponential=scaled,
        ten_for_e=ten_to(scaled),
    )
    total = page.part("total", sum(exps))
    page.part("p", exps / total, not_renormalised=exps, changed_ranking=exps.backwards() / total)


def powers_of_two(page, x):
    logs = log2(x)
    page.part(
        "logs",
        logs,
        0,
        dropped_minus=each(abs, logs),
        halved=x / 2,
        log10_for_log2=log10(x),
        ln_for_log2=ln(x),
    )


def change_of_base(page, x):
    top = page.part("log10_x", log10(x), ln_for_log10=ln(x))
    bottom = page.part("log10_2", log10(2), ln_for_log10_of_two=ln(2))
    page.part(
        "log2_x",
        top / bottom,
        ln_for_log2=ln(x),
        log10_for_log2=top,
        divided_upside_down=bottom / top,
        subtracted_logs=top - bottom,
        multiplied_logs=top * bottom,
    )


def entropy_of_two(page, p):
    logs = _bits(page.part, "logs", page, p)
    products = page.part("products", p * logs, unweighted_logs=logs)
    total = page.part("total", sum(products))
    page.part("H", -total, dropped_minus=total)


def entropy_of_equals(page, n):
    chance = page.step("chance", 1 / n)
    log = _bits(page.part, "log", page, chance)
    product = page.part("product", chance * log, unweighted_logs=log)
    total = page.part("total", n * product, one_token_only=product)
    page.part("H", -total, dropped_minus=total)


def nine_tenths_count(page, first, second):
    for name, p in (("first", first), ("second", second)):
        totals = page.part(
            f"totals_{name}", p.running_totals(), sorted_upwards=p.backwards().running_totals()
        )
        k = first_position(total >= NINE_TENTHS for total in totals)
        passing = first_position(total > NINE_TENTHS for total in totals)
        page.part(f"k_{name}", k, 0, stopped_short=k - 1, needed_to_pass=passing)


def percentages(page, proportion, percent):
    page.part(
        "as_percent",
        proportion * 100,
        3,
        converted_backwards=proportion / 100,
        moved_one_place=proportion * 10,
    )
    page.part(
        "as_proportion", percent / 100, 5, converted_backwards=percent * 100, moved_one_place=percent / 10
    )


def fall(page, p_cold, p_hot):
    page.part("points", p_cold - p_hot, 3, relative_fall=100 * (p_cold - p_hot) / p_cold)
    _times(page, "times", p_cold, p_hot)


def share_of_ceiling(page, ceiling, H_hot, H_cold):
    for name, H, mistakes in (("hot", H_hot, {}), ("cold", H_cold, {"compared_with_hot": H_cold / H_hot})):
        share = page.step(
            name, H / ceiling, divided_upside_down=ceiling / H, share_left_over=1 - H / ceiling, **mistakes
        )
        page.part(f"share_{name}", share * 100, 2)


def growth_of_k(page, k_low, k_high):
    _times(page, "times", k_high, k_low, log_axis_read_as_linear=ln(k_high) / ln(k_low))


def top_two_ratio(page, gap, T, p_first, p_second):
    exponent = page.step("exponent", gap / T, skipped_temperature=gap, multiplied_by_temperature=gap * T)
    page.part(
        "predicted",
        exp(exponent),
        3,
        divided_after_exponentiating=exp(gap) / T,
        skipped_exponential=exponent,
        ten_for_e=ten_to(exponent),
    )
    _times(page, "direct", p_first, p_second, places=3)


def power_form(page, scores, p, T):
    power = page.part("power", 1 / T, power_T=T, skipped_temperature=1)
    powered = page.part("powered", exp(ln(p) * power), multiplied_by_power=p * power)
    total = page.part("total", sum(powered))
    exps = page.rounded(exp(page.rounded(scores / T)))
    page.part(
        "q",
        page.either(powered / total, exps / sum(exps)),
        not_renormalised=powered,
        changed_ranking=powered.backwards() / total,
    )


def flatness(page, scores, T):
    scaled = _scaled(page.step, scores, T)
    exps = page.step(
        "exps", exp(scaled), divided_after_exponentiating=exp(scores) / T, ten_for_e=ten_to(scaled)
    )
    total = page.step("total", sum(exps))
    p = page.part("p", exps / total, not_renormalised=exps)
    logs = _bits(page.step, "logs", page, p)
    products = page.step("products", p * logs, unweighted_logs=logs)
    H = page.part("H", -sum(products), dropped_minus=sum(products))
    ceiling = page.step("ceiling", page.log2(3), ceiling_is_count=3)
    page.part("share", page.step("fraction", H / ceiling) * 100, 2)


def expected_count(page, percent, draws):
    chance = page.step("chance", percent / 100, percent_for_proportion=percent)
    page.part("expected", chance * draws, 2, ignored_draws=chance * 100, greedy_for_sampling=draws)


def the_rest(page, top_mass, V):
    page.part(
        "rest",
        100 - top_mass,
        3,
        top_eight_for_whole=0,
        gave_top_share=top_mass,
        mixed_units=1 - top_mass,
        counted_tokens=100 * (V - 8) / V,
    )


def two_growth_rates(page, H_low, H_high, k_low, k_high):
    _times(page, "H_times", H_high, H_low)
    _times(page, "k_times", k_high, k_low, log_axis_read_as_linear=ln(k_high) / ln(k_low))


def renormalise(page, p_top, top_mass):
    fraction = page.step(
        "fraction",
        p_top / top_mass,
        multiplied_by_mass=p_top * top_mass / 10000,
        divided_upside_down=top_mass / p_top,
    )
    page.part(
        "renormalised",
        fraction * 100,
        3,
        not_renormalised=p_top,
        shared_out_equally=p_top + (100 - top_mass) / 8,
    )


def hot_limit(page, V):
    p = page.part("p_limit", 1 / V, figures=3, hot_for_cold=1)
    H = page.either(page.log2(V), -page.log2(p))
    page.part("H_limit", H, 3, hot_for_cold=0, log10_for_log2=log10(V), ln_for_log2=ln(V), dropped_minus=-H)
    up, down = ((NINE_TENTHS * V).to_integral_value(mode) for mode in (ROUND_CEILING, ROUND_FLOOR))
    page.part("k_limit", up, 0, hot_for_cold=1, stopped_short=down, whole_vocabulary=V)


def cold_limit(page, tied):
    p = page.part("p_top", 1 / tied, ignored_tie=1)
    page.part("p_other", 0)
    log = page.log2(p)
    page.part("H_limit", -log, log10_for_log2=-log10(p), ln_for_log2=-ln(p), dropped_minus=log)
    page.part("k_limit", (NINE_TENTHS / p).to_integral_value(ROUND_CEILING), 0, counted_every_tie=tied)


def share_of_vocabulary(page, k, V):
    fraction = page.step("fraction", k / V, divided_upside_down=V / k, share_left_over=1 - k / V)
    page.part("share", fraction * 100, 2, probability_for_vocabulary=90)


BY_NUMBER = {
    1: divide_scores, 2: divide_scores, 3: exp_key, 4: softmax_of_two, 5: softmax_of_two, 6: softmax_of_two,
    7: powers_of_two, 8: change_of_base, 9: entropy_of_two, 10: entropy_of_equals, 11: nine_tenths_count,
    12: percentages, 13: fall, 14: share_of_ceiling, 15: growth_of_k, 16: top_two_ratio, 17: power_form,
    18: flatness, 19: expected_count, 20: the_rest, 24: two_growth_rates, 25: renormalise, 26: hot_limit,
    27: cold_limit, 29: share_of_vocabulary,
}  # fmt: skip
