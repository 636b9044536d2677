format: 1
title: As the temperature grows without bound
uses: run
givens:
  V: {is: run.V}
statement: >-
  The run's vocabulary has $V$ = {{ V }} tokens. Imagine raising $T$ higher and higher, with no limit.
  Think about what that does to the divided scores, then find the value that each quantity approaches.
steps:
  p_limit:
    is: 1 / V
    ask: The probability of any one token. You can write a small number like `1.23e-6`.
    unit: proportion
    figures: 3
    hint: Every divided score approaches 0. What does softmax do with equal scores?
    note: Every divided score approaches 0, so all the tokens become equally likely.
  H_limit:
    is: log2(V)
    ask: The entropy.
    unit: bits
    places: 3
    also: -log2(p_limit)
    hint: What is the entropy of $V$ equally likely tokens?
    note: Equally likely tokens reach the ceiling.
    sanity: at_least(0)
  k_limit:
    is: ceil(0.9 * V)
    ask: The nine-tenths count, $k$.
    unit: tokens
    places: 0
    hint: With equal shares, how many whole tokens does it take to reach 0.9?
    note: It takes nine tenths of the tokens. A part of a token counts as a whole one, so round up.
    sanity: at_least(1), at_most(V)
mistakes:
  hot_for_cold:
    p_limit: 1
    H_limit: 0
    k_limit: 1
    say: This is the limit as the temperature falls, not as it rises.
    spot: Follow the run's table downwards, and see which way each column is heading.
  log10_for_log2: {H_limit: log10(V)}
  ln_for_log2: {H_limit: ln(V)}
  dropped_minus: {H_limit: -log2(V)}
  stopped_short:
    k_limit: floor(0.9 * V)
    when: mod(V, 10) != 0
    say: You rounded the count down, so your tokens hold just under 0.9.
    spot: Divide your count by $V$, keeping every digit. It must be at least 0.9.
  whole_vocabulary:
    k_limit: V
    say: You counted every token. $k$ stops once it has nine tenths of the probability.
    spot: Divide your count by $V$. It should be very close to 0.9.
check: "{{ k_limit }} tokens hold {{ k_limit / V:7 }}, and one token fewer would hold {{ (k_limit - 1) / V:7 }}."
