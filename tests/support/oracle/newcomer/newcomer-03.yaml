title: Spread and correlation
givens:
  x: {count: 7, from: 1, to: 9}
  y: {count: 7, from: 1, to: 12}
require: stdev(x) > 1 and stdev(y) > 1
statement: Seven pairs have x = {{ x }} and y = {{ y }}.
steps:
  sx: {is: stdev(x), ask: Find the sample standard deviation of x.}
  r: {is: "correlation(x, y)", ask: Find the correlation.}
mistakes:
  population: {sx: pstdev(x), say: You divided by n and not by n - 1.}
  covariance_only: {r: "covariance(x, y)", say: You did not divide by the standard deviations.}
