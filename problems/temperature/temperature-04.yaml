format: 1
title: Softmax of two scores
uses: pair
givens:
  scores: {is: pair.scores}
  T: {is: 1}
statement: Turn the made-up scores {{ scores }} into probabilities at $T = {{ T }}$, one step at a time.
steps:
  scaled:
    is: scores / T
    ask: Divide each score by the temperature.
    hint: What does dividing by 1 do to a number?
    sanity: ranked_like(scores)
  exps:
    is: exp(scaled)
    ask: Raise $e$ to each result.
    hint: Use the $e^x$ key on each number from the step before.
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
  skipped_exponential: {exps: scaled}
  ten_for_e: {exps: 10^scaled}
  not_renormalised: {p: exps}
  changed_ranking: {p: reverse(p)}
check: The probabilities {{ p }} add to 1, and the higher score has the higher probability.
picture:
  title: The two probabilities
  entry: token
  bars: {T = 1: p}
