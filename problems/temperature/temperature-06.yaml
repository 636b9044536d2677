format: 1
title: Softmax at a high temperature
uses: pair
givens:
  scores: {is: pair.scores}
  T: {is: pair.hot}
  settings: {is: [1, pair.cold, T]}
statement: Turn the made-up scores {{ scores }} into probabilities at $T = {{ T }}$, one step at a time.
steps:
  scaled:
    is: scores / T
    ask: Divide each score by the temperature.
    hint: Dividing by a number above 1 moves a score closer to 0.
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
  flattest:
    ask: Which setting gives these scores the flattest distribution, with the two probabilities closest together?
    hint: Which temperature leaves the smallest gap between the divided scores?
    note: The larger the temperature, the smaller the gap between the divided scores.
    options:
      neutral_is_flat:
        text: T = {{ settings[1] }}
        say: At $T = 1$ the gap between the scores is left as it is. Another setting shrinks it.
      cold_is_flat:
        text: T = {{ settings[2] }}
        say: Dividing by a number below 1 widens the gap, which helps the leader.
      hottest:
        text: T = {{ settings[3] }}
        right: true
mistakes:
  skipped_temperature: {scaled: scores}
  multiplied_by_temperature: {scaled: scores * T}
  divided_after_exponentiating: {exps: exp(scores) / T}
  skipped_exponential: {exps: scaled}
  ten_for_e: {exps: 10^scaled}
  not_renormalised: {p: exps}
  changed_ranking: {p: reverse(p)}
check: >-
  The probabilities {{ p }} add to 1. At $T = 1$ the leader had {{ softmax(scores)[1]:4 }}.
  Its lead is smaller now, but it still leads.
picture:
  title: The same scores at three temperatures
  entry: token
  bars:
    T = {{ settings[2] }}: softmax(scores / settings[2])
    T = 1: softmax(scores)
    T = {{ T }}: p
