title: A margin of error
givens:
  s: {from: 5, to: 15, step: 0.1}
  n: {from: 6, to: 45}
statement: A sample of {{ n }} has standard deviation {{ s }}.
steps:
  margin: {is: "t_inv(0.975, n - 1) * s / sqrt(n)", ask: Find the 95% margin of error.}
mistakes:
  with_z: {margin: normal_inv(0.975) * s / sqrt(n), say: You used z in place of t.}
