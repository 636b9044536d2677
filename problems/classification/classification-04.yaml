format: 1
title: The Boltzmann distribution is a softmax
givens:
  energies: {distinct: 3, from: 0, to: 4, step: 0.1, order: ascending, book: [0, 1, 2]}
  kT: {one_of: [0.8, 1.25, 2, 2.5, 4], book: 2}
require:
  - energies[1] <= kT
  - energies[3] - energies[1] >= kT / 2
statement: >-
  A made-up particle has three states, with energies {{ energies }}. In the same units, $k_B T = {{ kT }}$.
  Each state has the weight $e^{-E/(k_B T)}$, and its probability is its share of the total weight.
steps:
  scores:
    is: -energies / kT
    ask: Find the scores $z$ for which each weight is exactly $e^z$. Their softmax is this distribution.
    hint: Read the exponent off the formula for the weight.
    sanity: at_most(0)
  weights:
    is: exp(scores)
    ask: Find the three weights.
    hint: Use the $e^x$ key on each score.
    sanity: at_least(0), at_most(1)
  Z:
    is: sum(weights)
    ask: Find the partition function, which is the total weight.
    hint: Add the three weights.
    sanity: at_least(0), at_most(3)
  p:
    is: weights / Z
    ask: Find the three probabilities.
    unit: proportion
    hint: Divide each weight by the partition function.
    sanity: sums_to_one
mistakes:
  dropped_minus:
    scores: energies / kT
    say: You left out the minus sign in the exponent.
    spot: The state with the lowest energy should be the most probable.
  skipped_temperature:
    scores: -energies
    say: You did not divide the energies by $k_B T$.
    spot: Check that the temperature appears somewhere in your work.
  multiplied_by_temperature:
    scores: -energies * kT
    say: You multiplied the energies by $k_B T$. It divides them.
    spot: A higher temperature should bring the scores closer together.
  not_renormalised: {p: weights}
check: The probabilities {{ p }} add to 1 but for rounding, and the lowest energy is the most probable.
picture:
  title: The same energies at two temperatures
  entry: state
  bars: {kT = 1: softmax(-energies), "kT = {{ kT }}": p}
