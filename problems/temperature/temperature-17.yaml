format: 1
title: The power form
givens:
  scores: {distinct: 3, from: 0, to: 2.5, step: 0.05, order: descending, book: [2, 1, 0]}
  p: {is: softmax(scores), places: 6, measured: true}
  T: {one_of: [0.4, 0.5, 0.8, 1.25, 2, 2.5], book: 0.5}
practice:
  T: {one_of: [0.6, 0.625, 0.75, 1.5, 1.6, 3, 4]}
statement: >-
  At $T = 1$, the made-up scores {{ scores }} give the probabilities {{ p }}.
  Use the power form to move these probabilities to $T = {{ T }}$.
  Then check your result by working out softmax from the scores.
steps:
  power:
    is: 1 / T
    ask: To what power must each probability be raised?
    hint: Look up the power form on the formula sheet.
    sanity: at_least(0)
  powered:
    is: p^power
    ask: Raise each probability to that power.
    hint: The key is marked $x^y$ or `^`.
    sanity: at_least(0), at_most(1), ranked_like(p)
  total:
    is: sum(powered)
    ask: Add those up.
    hint: This total need not be 1.
    sanity: at_least(0)
  q:
    is: powered / total
    ask: Divide each by the total to get the new probabilities.
    unit: proportion
    hint: Put each powered number on top, and the total underneath.
    sanity: sums_to_one, ranked_like(p)
mistakes:
  skipped_temperature:
    power: 1
    spot: A power of 1 changes nothing. The power must depend on $T$.
  power_T:
    power: T
    say: You used $T$ as the power. The power form uses 1 divided by $T$.
    spot: A temperature below 1 should help the leader, and one above 1 should hold it back.
  multiplied_by_power:
    powered: p * power
    say: You multiplied by the power. It belongs in the exponent.
    spot: If you end with the probabilities that you started from, the temperature has cancelled out.
  not_renormalised: {q: powered}
  changed_ranking: {q: reverse(q)}
check: Softmax of the scores at $T = {{ T }}$ gives {{ softmax(scores / T):4 }}. The two routes agree.
picture:
  title: Before and after the temperature
  entry: token
  bars: {T = 1: p, "T = {{ T }}": q}
