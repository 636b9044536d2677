format: 1
title: Logarithms without a calculator
givens:
  x:
    distinct: 4
    one_of: [4096, 2048, 1024, 512, 256, 128, 64, 32, 16, 8, 4, 2, 1, 0.5, 0.25, 0.125, 0.0625, 0.03125]
    order: descending
    book: [16, 1, 0.5, 0.125]
require: x[1] > 4 and x[4] < 1
statement: >-
  $\log_2 x$ answers the question "2 to what power gives $x$?" Put your calculator away for this one.
steps:
  logs:
    is: log2(x)
    ask: Find $\log_2 x$ for each of $x$ = {{ x }}.
    places: 0
    plain: true
    hint: Start at 1. Count the doublings, or the halvings, that take you to $x$.
    note: Start at 1. Each doubling adds 1 to the logarithm, and each halving takes 1 away.
    sanity: ranked_like(x)
mistakes:
  dropped_minus:
    logs: abs(logs)
    say: You left the minus sign off the logarithm of a number below 1.
    spot: Halving counts downwards, so a number below 1 has a negative logarithm.
  halved:
    logs: x / 2
    say: You divided by 2. The logarithm counts how many times you double.
    spot: Raise 2 to your answer. You should get $x$ back.
  log10_for_log2: {logs: log10(x)}
  ln_for_log2: {logs: ln(x)}
check: Raising 2 to the powers {{ logs }} gives back {{ x }}.
