format: 1
title: How flat is a hot distribution?
givens:
  scores: {distinct: 3, from: -1, to: 4, step: 0.1, order: descending, book: [2, 1, 0]}
  T: {one_of: [2, 2.5, 3, 4, 5], book: 4}
require: scores[1] - scores[3] >= T / 2
statement: A made-up model has three tokens, with scores {{ scores }}. The temperature is $T = {{ T }}$.
steps:
  scaled: {is: scores / T, note: Divide each score by the temperature.}
  exps: {is: exp(scaled), note: Raise $e$ to each result.}
  total: {is: sum(exps), note: Add those up.}
  p:
    is: exps / total
    ask: Find the three probabilities.
    unit: proportion
    hint: Divide by $T$, raise $e$ to each result, add, and divide by the total.
    sanity: sums_to_one, ranked_like(scores)
  logs: {is: log2(p), note: Take $\log_2$ of each probability.}
  products: {is: p * logs, note: Multiply each logarithm by its probability.}
  H:
    is: -sum(products)
    ask: Find their entropy.
    unit: bits
    hint: Take logs in base 2, multiply each by its probability, add, and flip the sign.
    sanity: at_least(0), at_most(log2(3))
  ceiling: {is: log2(3), note: Find the largest entropy that three tokens can have.}
  fraction: {is: H / ceiling, note: Divide the entropy by that ceiling.}
  share:
    is: fraction * 100
    ask: What percentage of the ceiling, $\log_2 3$, is that?
    unit: percent
    places: 2
    hint: Divide your entropy by $\log_2 3$, then multiply by 100.
    sanity: at_least(0), at_most(100)
  explain:
    ask: How flat is this distribution? Use your numbers, and say whether the ranking has survived.
    rubric:
      - Uses the share of the ceiling, or the distance from one third each, to say that it is close to flat.
      - Says that it is not quite flat, and that the ranking is the same as that of the scores.
    model: >-
      It is close to flat. Its entropy is {{ share }}% of the most that three tokens can have.
      It is not quite flat, as the probabilities {{ p:2 }} still rank in the same order as the scores.
mistakes:
  skipped_temperature: {scaled: scores}
  multiplied_by_temperature: {scaled: scores * T}
  divided_after_exponentiating: {exps: exp(scores) / T}
  ten_for_e: {exps: 10^scaled}
  not_renormalised: {p: exps}
  log10_for_log2: {logs: log10(p)}
  ln_for_log2: {logs: ln(p)}
  unweighted_logs: {products: logs}
  dropped_minus: {H: sum(products)}
  ceiling_is_count:
    ceiling: 3
    say: You divided by 3, the number of tokens. The ceiling is $\log_2 3$.
    spot: Three equal probabilities should come out at 100%.
check: The probabilities add to 1 but for rounding, and the entropy of {{ H }} bits is below the ceiling of {{ ceiling }}.
picture:
  title: A high temperature flattens the distribution
  entry: token
  bars: {T = 1: softmax(scores), "T = {{ T }}": p}
