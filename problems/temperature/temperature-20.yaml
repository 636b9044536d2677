format: 1
title: What a top-eight chart hides
uses: run
givens:
  top_mass: {is: run.top_eight, places: 3, measured: true}
  V: {is: run.V}
statement: >-
  A bar chart shows the run's top eight tokens at $T = 1$. Between them they hold {{ top_mass }}% of the
  probability. The whole vocabulary has {{ V }} tokens.
steps:
  rest:
    is: 100 - top_mass
    ask: What percentage of the probability is left for all the other tokens?
    unit: percent
    places: 3
    hint: All the tokens together hold 100%.
    sanity: at_least(0), at_most(100)
  explain:
    ask: What would a reader miss who saw only the chart?
    rubric:
      - Says that a large share of the probability lies outside the chart, and gives its size.
      - Says that this share is spread over very many tokens, each unlikely, which sampling still picks often.
    model: >-
      The chart leaves out {{ V - 8 }} tokens. Each is too unlikely to show as a bar, but together they hold
      {{ rest:1 }}%. So about {{ rest:0 }} draws in 100 give a token that is not on the chart at all.
mistakes:
  top_eight_for_whole:
    rest: 0
    say: You treated the top eight as the whole vocabulary.
    spot: Softmax gives every token some probability, and the eight bars do not add to 100%.
  gave_top_share:
    rest: top_mass
    say: This is the share that the top eight hold. The question asks for what is left.
    spot: Your answer and the top eight's share should add to 100%.
  mixed_units:
    rest: 1 - top_mass
    say: You took a percentage away from 1. In percent, the whole is 100.
    spot: A share is never negative.
  counted_tokens:
    rest: 100 * (V - 8) / V
    say: You found the share of the tokens that are left, not their share of the probability.
    spot: Your answer and the top eight's share should add to 100%.
check: "{{ top_mass }}% and {{ rest }}% add to 100%."
