format: 1
title: A function of two numbers
givens:
  n: {from: 8, to: 60}
  s: {from: 5, to: 14, step: 0.1, places: 1}
practice:
  s: {from: 14.1, to: 18}
statement: >-
  The resting pulses of {{ n }} runners have a sample standard deviation of {{ s }} beats a minute.
  Work this case by hand first, so that you have an answer to test your function on.
steps:
  error:
    is: s / sqrt(n)
    places: 3
    ask: Find the standard error of their mean pulse.
    sanity: at_least(0), at_most(s)
  code:
    ask: Write a Python function that returns the standard error of a mean, for any $s$ and $n$. Do not round it.
    function: standard_error(s, n)
    returns: error
    points: 2
    cases: [{s: 2, n: 400}]
mistakes:
  no_root:
    error: s / n
    say: You divided by $n$, and not by its square root.
    spot: Four times the data should only halve the standard error.
check: The call `standard_error({{ s }}, {{ n }})` should return about {{ error }}.
