format: 1
title: Entropy of equally likely tokens
givens:
  n: {from: 3, to: 48, book: 8}
practice:
  n: {from: 49, to: 72}
statement: >-
  A made-up model has {{ n }} tokens, all equally likely. Find its entropy, one step at a time.
steps:
  chance:
    is: 1 / n
    note: The tokens share a total probability of 1 equally.
  log:
    is: log2(chance)
    ask: Take $\log_2$ of one token's probability.
    hint: Each token has a probability of 1 divided by {{ n }}.
    sanity: at_most(0)
  product:
    is: chance * log
    ask: Multiply that by the token's probability.
    # The logarithm shows which probability a student used, so a slip in that costs one mark, not two.
    also: 2^log * log
    hint: Keep the minus sign for now.
    sanity: at_most(0)
  total:
    is: n * product
    ask: Add up the products of all {{ n }} tokens.
    hint: Every token has the same product, so you can multiply in place of adding.
    sanity: at_most(0)
  H:
    is: -total
    ask: Flip the sign to get the entropy.
    unit: bits
    hint: Only the sign changes in this step.
    sanity: at_least(0)
mistakes:
  log10_for_log2: {log: log10(chance)}
  ln_for_log2: {log: ln(chance)}
  unweighted_logs: {product: log}
  one_token_only:
    total: product
    say: You counted one token's product. There are {{ n }} of them to add.
    spot: Equally likely tokens have the largest entropy possible, so a small answer is a warning.
  dropped_minus: {H: total}
check: Equally likely tokens reach the ceiling, $\log_2 {{ n }}$, which is about {{ H }}.
