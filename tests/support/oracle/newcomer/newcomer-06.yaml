title: Counting successes
givens:
  n: {from: 5, to: 10}
  k: {from: 1, to: 4}
  p: {from: 0.15, to: 0.6, step: 0.01}
  rate: {from: 1, to: 5, step: 0.1}
statement: There are {{ n }} trials, each with chance {{ p }}. Calls come at {{ rate }} an hour.
steps:
  exactly: {is: "binomial_pmf(k, n, p)", ask: "Find the chance of {{ k }} successes."}
  calls: {is: rate^k * exp(-rate) / factorial(k), ask: "Find the chance of {{ k }} calls in an hour."}
mistakes:
  one_order: {exactly: p^k * (1 - p)^(n - k), say: You counted one order only.}
