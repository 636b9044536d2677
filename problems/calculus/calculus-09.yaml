format: 1
title: Back-propagation by hand
givens:
  x: {one_of: [-2, -1.5, 1.5, 2, 2.5]}
  u: {from: -0.9, to: 0.9, step: 0.1}
  v: {from: 1.2, to: 3, step: 0.2}
  y: {one_of: [-2, -1, 3, 4]}
require: abs(u) > 0.15
practice:
  x: {one_of: [-3, -2.5, -1.2, 1.2, 3]}
statement: >-
  A network computes $z = ux$, then $h = \sigma(z)$, then $\hat{y} = vh$. Its loss is $L = \frac{1}{2}(\hat{y} - y)^2$.
  The weights are $u = {{ u }}$ and $v = {{ v }}$. One example has $x = {{ x }}$ and $y = {{ y }}$.
steps:
  plan:
    ask: Put these in the order in which back-propagation finds them, each from the one before.
    lines:
      output: $\partial L / \partial \hat{y}$
      hidden: $\partial L / \partial h$
      inner: $\partial L / \partial z$
      weight: $\partial L / \partial u$
  z: {is: u * x, note: Go forwards first.}
  h: {is: sigmoid(z), ask: Find $h$., sanity: "at_least(0), at_most(1)"}
  error: {is: v * h - y, ask: 'Find $\partial L / \partial \hat{y}$.'}
  by_v: {is: error * h, ask: Find $\partial L / \partial v$., hint: 'How fast does $\hat{y}$ change with $v$?'}
  by_h: {is: error * v, note: Pass the error back through $v$.}
  gate: {is: h * (1 - h), note: Find the sigmoid's slope.}
  by_z: {is: by_h * gate, ask: Find $\partial L / \partial z$., hint: Go back through $v$ and then through the sigmoid.}
  by_u: {is: by_z * x, ask: Find $\partial L / \partial u$.}
  deep:
    ask: >-
      A sigmoid's slope is at most $1/4$, so the first layers of a deep stack of them hardly learn.
      This is called the ______ gradient problem. Give the missing word.
    word: [vanishing, vanishing gradient, vanishing gradient problem]
mistakes:
  weight_for_input:
    by_v: error * v
    by_u: by_z * u
    say: You multiplied by the weight itself. A weight's gradient takes the input that the weight multiplies.
    spot: A weight whose input is 0 cannot change the loss.
  skipped_the_sigmoid:
    by_z: by_h
    say: You passed the gradient through the sigmoid unchanged. Multiply it by the sigmoid's slope.
    spot: Every function on the way forwards gives one factor on the way back.
  sigmoid_twice:
    gate: sigmoid(h) * (1 - sigmoid(h))
    say: You put $h$ into the sigmoid again. It is already $\sigma(z)$, so the slope is $h(1 - h)$.
    spot: The slope is taken at the sigmoid's input.
  exploding:
    deep: [exploding, exploding gradient, exploding gradient problem]
    say: Gradients explode when the factors are larger than 1. These are smaller.
    spot: Multiply $1/4$ by itself a few times.
check: Raising $u$ by 0.01 should change the loss by about 0.01 times {{ by_u }}. Run the network forwards again to see.
