format: 1
title: Cross-entropy
givens:
  q: {shares: 3, step: 0.01, book: [0.7, 0.2, 0.1]}
  right: {from: 1, to: 3, book: 1}
  p: {shares: 3, step: 0.05, book: [0.5, 0.25, 0.25]}
require: min(q) >= 0.05
statement: A made-up classifier predicts the probabilities {{ q }} for classes 1, 2 and 3.
steps:
  logs:
    is: ln(q)
    ask: Take ln of each predicted probability.
    hint: The logarithm of a number below 1 is negative.
    sanity: at_most(0), ranked_like(q)
  one_hot:
    is: -logs[right]
    ask: The target is one-hot, with all its probability on class {{ right }}. Find the cross-entropy.
    unit: nats
    hint: The target is 1 for one class and 0 for the others, so only one term is left.
    sanity: at_least(0)
  products: {is: p * logs, note: Multiply each logarithm by the target's probability for that class.}
  general:
    is: -sum(products)
    ask: Now the target is {{ p }}. Find the cross-entropy.
    unit: nats
    hint: Multiply each logarithm by the target's probability, add, and flip the sign.
    sanity: at_least(0)
mistakes:
  log10_for_ln: {logs: log10(q)}
  log2_for_ln: {logs: log2(q)}
  dropped_minus: {one_hot: "logs[right]", general: sum(products)}
  swapped_roles:
    products: q * ln(p)
    say: You swapped the two distributions. The logarithm is taken of the prediction.
    spot: The target gives the weights, and the prediction goes inside the ln.
  entropy_of_prediction:
    products: q * logs
    say: You weighted the logarithms by the prediction. That gives its own entropy.
    spot: Check that the target appears somewhere in your work.
check: >-
  A cross-entropy is never below the target's own entropy. That is {{ -sum(p * ln(p)):4 }} nats here,
  against {{ general }}.
