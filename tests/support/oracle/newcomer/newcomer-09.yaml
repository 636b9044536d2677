title: A screening test
givens:
  ill: {from: 0.02, to: 0.3, step: 0.005}
  hit: {from: 0.8, to: 0.99, step: 0.01}
  alarm: {from: 0.02, to: 0.15, step: 0.01}
  n: {from: 20, to: 200, step: 5}
statement: A share {{ ill }} are ill. A test finds {{ hit }} of them, and {{ alarm }} of the well. {{ n }} are tested.
steps:
  posterior: {is: ill * hit / (ill * hit + (1 - ill) * alarm), ask: How likely is a positive to be ill?}
  se: {is: sqrt(ill * (1 - ill) / n), ask: Find the standard error of the share who are ill.}
mistakes:
  base_rate: {posterior: hit, say: You left out how rare the illness is.}
