format: 1
title: Softmax at a low temperature
uses: pair
givens:
  scores: {is: pair.scores}
  T: {is: pair.cold}
statement: Turn the made-up scores {{ scores }} into probabilities at $T = {{ T }}$, one step at a time.
steps:
  scaled:
    is: scores / T
    ask: Divide each score by the temperature.
    hint: Dividing by a number below 1 moves a score further from 0.
    sanity: ranked_like(scores)
  exps:
    is: exp(scaled)
    ask: Raise $e$ to each result.
    hint: Use the $e^x$ key on the divided scores, not on the original ones.
    sanity: at_least(0), ranked_like(scores)
  total:
    is: sum(exps)
    ask: Add those up.
    hint: Add the two numbers that the $e^x$ key gave you.
    sanity: at_least(0)
  p:
    is: exps / total
    ask: Divide each by the total.
    unit: proportion
    hint: Put each result of the $e^x$ key on top, and the total underneath.
    sanity: sums_to_one, ranked_like(scores)
mistakes:
  skipped_temperature: {scaled: scores}
  multiplied_by_temperature: {scaled: scores * T}
  divided_after_exponentiating: {exps: exp(scores) / T}
  skipped_exponential: {exps: scaled}
  ten_for_e: {exps: 10^scaled}
  not_renormalised: {p: exps}
  changed_ranking: {p: reverse(p)}
check: >-
  The probabilities {{ p }} add to 1. At $T = 1$ the leader had {{ softmax(scores)[1]:4 }},
  so the low temperature has widened its lead.
picture:
  title: A low temperature sharpens the distribution
  entry: token
  bars: {T = 1: softmax(scores), "T = {{ T }}": p}
