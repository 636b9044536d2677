title: Calculus
givens:
  a: {from: 2, to: 6}
  b: {from: 2, to: 9}
  root_one: {from: 1, to: 4}
  root_two: {from: 5, to: 9}
  x0: {from: 0.2, to: 1.8, step: 0.1}
statement: Let $f(x) = {{= x^a * sin(b * x) }}$ and $q(x) = {{= x^2 - (root_one + root_two) * x + root_one * root_two }}$.
steps:
  f_hidden: {formula: x^a * sin(b * x), variables: [x]}
  by_product: {formula: derivative(f_hidden), variables: [x], ask: Find $f'(x)$.}
  at_place: {is: "at(derivative(derivative(f_hidden)), x0)", ask: "Find $f''({{ x0 }})$."}
  by_quotient:
    formula: derivative((a * x + 1) / (x^2 + b))
    variables: [x]
    ask: Differentiate $\frac{ {{ a }}x + 1}{x^2 + {{ b }} }$.
  by_chain:
    formula: a * x / sqrt(a * x^2 + b)
    variables: [x]
    ask: Differentiate $\sqrt{ {{ a }}x^2 + {{ b }} }$.
  by_pieces:
    formula: x * exp(a * x) / a - exp(a * x) / a^2
    variables: [x]
    up_to: constant
    ask: Find $\int x e^{ {{ a }}x }\,dx$.
  by_substitution:
    formula: sin(b * x) / b + a * ln(x)
    variables: {x: [0.1, 4]}
    up_to: constant
    ask: Integrate $\cos({{ b }}x) + {{ a }}/x$.
  an_area: {is: "at(by_substitution, 2) - at(by_substitution, x0)", ask: "Find the integral from {{ x0 }} to 2."}
  q_factors: {formula: (x - root_one) * (x - root_two), variables: [x], form: factored, ask: Factor $q(x)$.}
  low_root: {is: root_one, ask: Find the smaller root of $q$.}
  root_sum: {is: root_two - root_one, ask: "How far apart are its roots?"}
  a_cubic: {formula: x^3 - a * x^2 - b * x + a * b, variables: [x]}
  cubic_roots: {set: roots(a_cubic), ask: "Solve $x^3 - {{ a }}x^2 - {{ b }}x + {{ a * b }} = 0$."}
  a_growth: {formula: a * exp(x / b) - 20, variables: [x]}
  growth_root: {is: "roots(a_growth)[1]", ask: "When is ${{ a }}e^{x/{{ b }} } = 20$?"}
  no_formula: {formula: x + exp(x) - b, variables: [x]}
  hard_root: {is: "roots(no_formula)[1]", ask: "Solve $x + e^x = {{ b }}$."}
  solved_eq: {equation: a * (x - 2) = x + b, variables: [x], ask: "Solve ${{ a }}(x - 2) = x + {{ b }}$."}
  a_ratio: {region: (x - a) / (x + b) >= 0, ask: "Solve $\\frac{x - {{ a }} }{x + {{ b }} } \\ge 0$."}
