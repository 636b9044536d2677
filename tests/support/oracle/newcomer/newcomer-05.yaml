title: Savings
givens:
  P: {from: 500, to: 5000, step: 50}
  r: {from: 2, to: 9, step: 0.25}
  t: {from: 2, to: 10}
statement: You save {{ P }} at {{ r }}% a year for {{ t }} years.
steps:
  yearly: {is: P * (1 + r / 100)^t, ask: Compound it yearly., places: 2}
  continuous: {is: P * e^(r / 100 * t), ask: Compound it continuously., places: 2}
  doubling: {is: ln(2) / ln(1 + r / 100), ask: How long does it take to double?, places: 2}
mistakes:
  simple: {yearly: P * (1 + r / 100 * t), say: You used simple interest.}
