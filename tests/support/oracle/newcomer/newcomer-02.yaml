title: A least-squares line
givens:
  x: {distinct: 7, from: 1, to: 100, order: ascending}
  noise: {count: 7, from: -6, to: 6, step: 0.1}
  rise: {from: 0.3, to: 2, step: 0.1}
  y: {is: 12 + rise * x + noise, places: 1}
statement: Fit a line to x = {{ x }} and y = {{ y }}.
steps:
  b: {is: "slope(x, y)", ask: Find the slope.}
  a: {is: "intercept(x, y)", ask: Find the intercept.}
  ssr: {is: sum((y - (a + b * x))^2), ask: Find the sum of squared residuals.}
mistakes:
  swapped: {b: "slope(y, x)", say: You swapped x and y.}
  not_squared: {ssr: sum(abs(y - (a + b * x))), say: You did not square the residuals.}
