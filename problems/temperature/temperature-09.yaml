format: 1
title: Entropy of two outcomes
givens:
  p: {shares: 2, step: 0.001, book: [0.5, 0.5]}
require: min(p) >= 0.05
practice:
  p: {step: 0.0005}
statement: >-
  A made-up model has only two tokens, with probabilities {{ p }}. Find its entropy, one step at a time.
steps:
  logs:
    is: log2(p)
    ask: Take $\log_2$ of each probability.
    hint: If you have no $\log_2$ key, divide the log of the probability by the log of 2.
    sanity: at_most(0), ranked_like(p)
  products:
    is: p * logs
    ask: Multiply each logarithm by its own probability.
    hint: Keep the minus signs for now.
    sanity: at_most(0)
  total:
    is: sum(products)
    ask: Add the products.
    hint: Two negative numbers add to a negative number.
    sanity: at_most(0)
  H:
    is: -total
    ask: Flip the sign to get the entropy.
    unit: bits
    hint: Only the sign changes in this step.
    sanity: at_least(0), at_most(1)
mistakes:
  log10_for_log2: {logs: log10(p)}
  ln_for_log2: {logs: ln(p)}
  unweighted_logs: {products: logs}
  dropped_minus: {H: total}
check: With two tokens the entropy lies between 0 and $\log_2 2 = 1$ bit, and {{ H }} does.
