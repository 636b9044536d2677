title: A confidence interval
givens:
  m: {from: 20, to: 80, step: 0.1}
  s: {from: 2, to: 15, step: 0.1}
  n: {from: 5, to: 60}
statement: A sample of {{ n }} has mean {{ m }} and standard deviation {{ s }}.
steps:
  se: {is: s / sqrt(n), ask: Find the standard error.}
  t: {is: (m - 50) / (s / sqrt(n)), ask: Find t for a true mean of 50.}
  upper: {is: m + 1.96 * se, ask: Add 1.96 standard errors to the mean.}
mistakes:
  no_root: {se: s / n, say: You divided by n and not by its root.}
