format: 1
title: Sampling by hand
givens:
  p: {shares: 3, step: 0.001, order: descending, book: [0.665241, 0.244728, 0.090031]}
  draws: {distinct: 5, from: 0.01, to: 0.99, step: 0.01, book: [0.37, 0.84, 0.96, 0.12, 0.71]}
require:
  - p[3] >= 0.05
  - max(draws) > p[1] + p[2] and min(draws) < p[1]
statement: >-
  Tokens 1, 2 and 3 have the made-up probabilities {{ p }}. To sample, draw a random number between 0 and 1,
  and take the first token whose running total reaches it. Five draws came out as {{ draws }}.
steps:
  totals:
    is: cumsum(p)
    ask: Write the three running totals.
    unit: proportion
    hint: Start with the first probability, then add one more at a time.
    sanity: rising
  tokens:
    is: reaching(totals, draws)
    ask: Which token does each of the five draws give?
    places: 0
    hint: For each draw, go along the running totals until one is at least as large.
    note: For each draw, take the first running total that is at least as large.
    sanity: at_least(1), at_most(3), ranked_like(draws)
mistakes:
  sorted_upwards:
    totals: cumsum(reverse(p))
    say: You started from the last token. The running totals start from token 1.
    spot: Your first running total should be token 1's own probability.
  greedy_for_sampling:
    tokens: 1 + 0 * draws
    say: You took the most probable token every time. That is greedy decoding.
    spot: A draw above the first running total cannot give token 1.
  stopped_short:
    tokens: tokens - 1
    say: You stopped one token early, or counted the tokens from 0.
    spot: The running total of the token that you name must be at least as large as the draw.
check: The last running total is 1, so every draw finds a token, and a larger draw never gives an earlier one.
