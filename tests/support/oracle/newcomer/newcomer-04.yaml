title: Newton's method
givens:
  c: {from: 3, to: 60}
  x0: {is: round(sqrt(c)) + 2}
statement: Solve $x^2 = {{ c }}$ by Newton's method, from {{ x0 }}.
steps:
  x1: {is: x0 - (x0^2 - c) / (2 * x0), ask: Find the first estimate.}
  x2: {is: x1 - (x1^2 - c) / (2 * x1), ask: Find the second.}
  x3: {is: x2 - (x2^2 - c) / (2 * x2), ask: Find the third.}
  x4: {is: x3 - (x3^2 - c) / (2 * x3), ask: Find the fourth.}
mistakes:
  added: {x1: x0 + (x0^2 - c) / (2 * x0), say: You added the correction.}
