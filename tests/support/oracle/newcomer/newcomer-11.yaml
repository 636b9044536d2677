title: Weights of bags
givens:
  mu: {from: 480, to: 520}
  sigma: {from: 6, to: 19, step: 0.1}
  extra: {from: 2, to: 15}
  bags: {from: 200, to: 900, step: 50}
statement: Bags weigh {{ mu }} g on average, with standard deviation {{ sigma }} g. A shop has {{ bags }}.
steps:
  heavy: {is: 1 - normal_cdf(extra / sigma), ask: "What share weigh over {{ mu + extra }} g?"}
  expected: {is: bags * heavy, ask: How many of the shop's would you expect to?, places: 1}
  cut: {is: mu + sigma * normal_inv(0.9), ask: What weight do a tenth exceed?, places: 2}
mistakes:
  lower_tail: {heavy: normal_cdf(extra / sigma), say: That is the share below.}
