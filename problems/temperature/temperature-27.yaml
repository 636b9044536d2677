format: 1
title: As the temperature falls to zero
givens:
  tied: {from: 1, to: 12, book: 1}
practice:
  tied: {from: 13, to: 60}
statement: >-
  In a made-up model with a large vocabulary, the number of tokens that have the highest score is {{ tied }}.
  All the others score less. Imagine lowering $T$ closer and closer to 0, and find the value that each
  quantity approaches.
steps:
  p_top:
    is: 1 / tied
    ask: The probability of one token that has the highest score.
    unit: proportion
    hint: Tokens with equal scores have equal probabilities, at every temperature.
    note: Every gap below the top is stretched without limit, so all the probability goes to the highest score.
  p_other:
    is: 0
    ask: The probability of any token with a lower score.
    unit: proportion
    hint: Put a very small $T$ into the ratio form.
    note: Nothing is left for the rest.
  H_limit:
    is: -log2(p_top)
    ask: The entropy.
    unit: bits
    hint: Only tokens that keep some probability add to the entropy.
    note: The tokens that keep any probability are equally likely.
    sanity: at_least(0)
  k_limit:
    is: ceil(0.9 / p_top)
    ask: The nine-tenths count, $k$.
    unit: tokens
    places: 0
    hint: Add up top tokens until you reach 0.9.
    note: Count how many such tokens it takes to reach 0.9.
    sanity: at_least(1)
  explain:
    ask: How is sampling at a very low temperature related to greedy decoding? Say what a tie for the top score changes.
    rubric:
      - Says that with one top score, sampling comes to pick the same token as greedy decoding.
      - Says that with a tie, sampling still chooses at random among the tied tokens, while greedy decoding needs a rule to break the tie.
    model: >-
      As T falls, all the probability gathers on the highest score. If one token has it, sampling picks that token
      every time, as greedy decoding does. If several tie, sampling still picks among them at random, while
      greedy decoding breaks the tie by a fixed rule, such as taking the first.
mistakes:
  ignored_tie:
    p_top: 1
    when: tied > 1
    say: You gave one token all the probability, but {{ tied }} tokens share the highest score.
    spot: Add up the probabilities of all the tied tokens. They must come to 1.
  log10_for_log2: {H_limit: -log10(p_top), when: tied > 1}
  ln_for_log2: {H_limit: -ln(p_top), when: tied > 1}
  dropped_minus: {H_limit: log2(p_top), when: tied > 1}
  counted_every_tie:
    k_limit: tied
    when: tied >= 10
    say: You counted all the tied tokens, but fewer of them already reach 0.9.
    spot: Drop your last token. If the rest still reach 0.9, you counted too many.
check: The top score's {{ tied }} times {{ p_top }} accounts, but for rounding, for all of the probability, which leaves 0 for the rest.
