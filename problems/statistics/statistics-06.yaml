format: 1
title: Seeds that fail
givens:
  n: {from: 7, to: 16}
  p: {from: 0.12, to: 0.3, step: 0.01}
  k: {from: 2, to: 3}
practice:
  n: {from: 17, to: 26}
statement: >-
  Each seed in a packet fails to sprout with probability {{ p }}, independently of the others. You sow {{ n }} seeds.
steps:
  ways:
    is: choose(n, k)
    places: 0
    ask: In how many ways can {{ k }} of the {{ n }} seeds be the ones that fail?
  exactly:
    is: ways * p^k * (1 - p)^(n - k)
    unit: proportion
    ask: Find the probability that exactly {{ k }} fail.
  none: {is: (1 - p)^n, note: Find the probability that none fails.}
  some: {is: 1 - none, unit: proportion, ask: Find the probability that at least one fails.}
  var: {is: n * p * (1 - p), note: Find the variance.}
  sd: {is: sqrt(var), ask: Find the standard deviation of the number that fail., places: 2, sanity: at_least(0)}
mistakes:
  counted_orders:
    ways: arrange(n, k)
    say: You counted each group of seeds once for every order in which it can be listed.
    spot: From 3 seeds, there are 3 ways to pick 2, and not 6.
  one_order_only:
    exactly: p^k * (1 - p)^(n - k)
    say: You found the probability that {{ k }} particular seeds fail. Multiply by the number of ways to pick them.
    spot: The probabilities of 0, 1, 2 and so on must add to 1.
  added_probabilities:
    some: n * p
    say: You added the seeds' probabilities, which gives the expected number of failures.
    spot: With enough seeds this would pass 1. Work from the chance that none fails.
  left_as_variance: {sd: var}
check: Exactly {{ k }} failures is one way to have at least one, so {{ exactly }} must be less than {{ some }}.
