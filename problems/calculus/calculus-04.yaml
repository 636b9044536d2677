format: 1
title: A gradient in two weights
givens:
  a: {from: 2, to: 6}
  b: {one_of: [-3, -2, 2, 3]}
  c: {from: 2, to: 6}
  point: {one_of: [-4, -3, -2, 2, 3, 4], distinct: 2}
  eta: {one_of: [0.01, 0.02, 0.05]}
require: [a != c, "2 * a * point[1] + b * point[2] != 0", "b * point[1] + 2 * c * point[2] != 0"]
practice:
  b: {one_of: [-5, -4, 4, 5]}
statement: >-
  A loss is $L(u, v) = {{= a * u^2 + b * u * v + c * v^2 }}$. The weights are now $(u, v) = ({{ point }})$,
  and the learning rate is {{ eta }}.
steps:
  by_u:
    formula: 2 * a * u + b * v
    variables: [u, v]
    ask: Find $\partial L / \partial u$.
    hint: Treat $v$ as a fixed number.
  by_v: {formula: b * u + 2 * c * v, variables: [u, v], ask: Find $\partial L / \partial v$.}
  gradient:
    is: "[at(by_u, point), at(by_v, point)]"
    places: 0
    partial: true
    ask: Find the gradient at the present weights.
  moved: {is: point - eta * gradient, places: 2, ask: Find the weights after one step of gradient descent.}
  level:
    ask: Give a direction, other than zero, in which the loss has no slope at $({{ point }})$.
    example: dot(answer, gradient) == 0 and norm(answer) > 0
    such_as: "[-gradient[2], gradient[1]]"
    hint: The slope along a direction is proportional to its dot product with the gradient.
mistakes:
  dropped_mixed_term:
    by_u: 2 * a * u
    by_v: 2 * c * v
    say: You dropped the term in $uv$. It changes with each weight, as the other is only held fixed and is not 0.
    spot: The derivative of $5u$ is 5. Do the same with $v$ in place of the 5.
  went_uphill: {moved: point + eta * gradient}
  no_learning_rate:
    moved: point - gradient
    say: You took away the whole gradient. Multiply it by the learning rate first.
    spot: One step should move the weights only a little.
  along_the_gradient:
    level: answer[1] * gradient[2] == answer[2] * gradient[1] and norm(answer) > 0
    say: Your direction lies along the gradient, where the loss changes fastest. It is level at right angles to that.
    spot: On a hillside, the level path crosses the steepest one.
