format: 1
title: The surprise of two events
givens:
  p: {distinct: 2, from: 0.1, to: 0.8, step: 0.01, book: [0.5, 0.25]}
practice:
  p: {step: 0.005}
statement: >-
  Two made-up events are independent. The first has a probability of {{ p[1] }}, and the second of {{ p[2] }}.
steps:
  surprises:
    is: -ln(p)
    ask: Find the surprise of each event.
    unit: nats
    hint: Take ln of each probability, then flip the sign.
    sanity: at_least(0)
  both:
    is: product(p)
    ask: What is the probability that both happen?
    unit: proportion
    hint: For independent events, "and" means multiply.
    sanity: at_most(min(p))
  together:
    is: -ln(both)
    ask: Find the surprise of both happening.
    unit: nats
    also: sum(surprises)
    hint: Treat "both happen" as one event, with its own probability.
    sanity: at_least(0)
mistakes:
  log10_for_ln: {surprises: -log10(p), together: -log10(both)}
  log2_for_ln: {surprises: -log2(p), together: -log2(both)}
  dropped_minus: {surprises: ln(p), together: ln(both)}
  added_probabilities:
    both: sum(p)
    say: You added the probabilities. For independent events they multiply.
    spot: Both happening cannot be likelier than either one.
  multiplied_surprises:
    together: product(surprises)
    say: You multiplied the surprises. The probabilities multiply, so the surprises add.
    spot: Work it out both ways, from the joint probability and from the two surprises.
check: The two surprises, {{ surprises }}, add to about {{ together }}.
