format: 1
title: Slopes of activation functions
givens:
  w: {from: 2, to: 5, step: 0.5}
  b: {from: -3, to: 3, step: 0.5}
  point: {from: -0.9, to: 0.9, step: 0.1}
require: [b != 0, point != 0, abs(w * point + b) < 2.5, w * point + b != 0]
practice:
  w: {from: 1.2, to: 4.8, step: 0.2}
statement: A unit with the softplus activation gives $f(x) = \ln(1 + e^{ {{ w }}x + {{ b }} })$.
show:
  - {graph: {f(x): ln(1 + exp(w * x + b))}, over: {x: [-2, 2]}}
steps:
  slopes:
    ask: First, match each activation to its derivative.
    match: {$\sigma(z)$: bell, $\tanh z$: squared, $\ln(1 + e^z)$: sigmoid}
    to: {bell: $\sigma(z)(1 - \sigma(z))$, squared: $1 - \tanh^2 z$, sigmoid: $\sigma(z)$, reciprocal: $1 / (1 + e^z)$}
    partial: true
  df: {formula: w * exp(w * x + b) / (1 + exp(w * x + b)), variables: {x: [-2, 2]}, ask: Find $f'(x)$.}
  height: {is: ln(1 + exp(w * point + b)), ask: "Find $f({{ point }})$.", sanity: at_least(0)}
  steepness: {is: "at(df, point)", ask: "Find $f'({{ point }})$.", sanity: "at_least(0), at_most(w)"}
  tangent:
    equation: y = height + steepness * (x - point)
    variables: [x, y]
    ask: Give the equation of the tangent at $x = {{ point }}$.
    hint: It has the curve's height and the curve's slope there.
  far:
    limit: w
    places: 1
    ask: Find $\lim_{x \to \infty} f'(x)$.
    hint: Divide the top and the bottom of $f'(x)$ by the exponential.
    note: The exponential grows without bound, so the 1 beside it ceases to matter and the two exponentials cancel.
mistakes:
  stopped_at_the_logarithm:
    slopes: [bell, squared, reciprocal]
    say: The derivative of $\ln u$ is $1/u$ times the derivative of $u$. You left out the second factor.
    spot: For large $z$, $\ln(1 + e^z)$ is close to $z$, so its slope is close to 1.
  no_inner_derivative: {df: df / w}
  base_ten:
    height: log10(1 + exp(w * point + b))
    say: You used the logarithm to base 10. $\ln$ is to base $e$.
    spot: Compare your value with the graph.
  height_for_intercept:
    tangent: y = height + steepness * x
    say: You used the height at the point as the intercept. The intercept is the line's height at $x = 0$.
    spot: Put $x = {{ point }}$ into your line. It should give $f({{ point }})$.
check: Far to the right the graph is nearly a straight line of slope {{ w }}, and the slope at $x = {{ point }}$ is less than that.
