format: 1
title: A function of arrays
givens:
  X: {from: -2, to: 4, shape: [3, 2]}
  w: {one_of: [-1.5, -0.5, 0.5, 1.5, 2], distinct: 2}
  y: {from: -4, to: 6, count: 3}
require: [rank(X) == 2, all(X @ w != y)]
statement: >-
  A linear model predicts $Xw$, with one example in each row of $X$. Here $X = {{ X }}$, $w = {{ transpose(w) }}$ and
  $y = {{ transpose(y) }}$. Work this case by hand first, so that you have an answer to test your function on.
steps:
  errors: {is: X @ w - y, note: Find the errors $Xw - y$.}
  pull: {is: transpose(X) @ errors, note: Weight each example's inputs by its error and add.}
  gradient:
    is: 2 * pull / len(y)
    places: 2
    ask: Find the gradient of the mean squared error with respect to $w$.
  code:
    ask: Write a Python function that returns this gradient, for any number of examples and weights. Do not round it.
    function: mse_gradient(X, w, y)
    returns: gradient
    arrays: true
    points: 2
    cases:
      - {X: [[1, 2, 0], [3, -1, 2]], w: [1, 0.5, -1], y: [4, 2]}
      - {X: [[1, 2], [0, 3]], w: [2, -1], y: [1, 1]}
mistakes:
  summed:
    gradient: 2 * pull
    say: You added over the examples, and did not divide by their number.
    spot: Listing every example twice should not change the gradient.
  lost_the_two:
    gradient: pull / len(y)
    say: You left out the 2 that comes from differentiating a square.
    spot: This loss has no half in front to cancel it.
check: On this case your function should return about {{ gradient }}, with one entry for each weight.
