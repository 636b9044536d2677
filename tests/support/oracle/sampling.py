"""The problems of the sampling set, worked by hand. Each takes a page and the givens."""

from oracle.calculator import Row, exp, ln, log10


def left_out(page, run, samples):
    scores = Row([run.score1, run.score2, run.score3])
    logs = page.part("logs", scores - run.log_total, divided_by_log_total=scores / run.log_total)
    p = page.part("p", exp(logs), shown_tokens_only=exp(logs) / sum(exp(logs)))
    page.part("expected", samples * page.part("rest", 1 - sum(p), top_token_only=1 - p[0]), 1)


def top_k(page, run, T):
    gaps = Row([run.score1, run.score2, run.score3]) - run.score1
    weights = page.part("weights", exp(page.part("scaled", gaps / T, multiplied_by_temperature=gaps * T)))
    fourth = exp((run.score4 - run.score1) / T)
    total = page.part(
        "total", sum(weights), top_weight_left_out=sum(weights[1:]), fourth_token_kept=sum(weights) + fourth
    )
    page.part("p", weights / total)


def choosing(page, run, times):
    gap = run.score1 - run.score3
    page.part("ratio", exp(gap), 2, ratio_of_scores=run.score1 / run.score3)
    wanted = page.step("wanted", ln(times), log10_for_ln=log10(times))
    page.part("T", gap / wanted, figures=3, temperature_upside_down=wanted / gap)


def in_play(page, run, length):
    cool, hot = run.entropy_at_1, run.entropy_at_2
    perplexity = page.part("perplexity", 2**cool, figures=3, e_for_two=exp(cool))
    page.part("growth", 2**hot / 2**cool, figures=3, ratio_of_entropies=hot / cool)
    page.part("bits", length * cool, 1, multiplied_perplexity=length * perplexity)


BY_NUMBER = dict(enumerate([left_out, top_k, choosing, in_play], start=1))
