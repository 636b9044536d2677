format: 1
title: The gradient of a mean squared error
givens:
  X: {from: -2, to: 4, shape: [3, 2]}
  w: {one_of: [-1.5, -0.5, 0.5, 1.5, 2], distinct: 2}
  y: {from: -4, to: 6, count: 3}
require: [rank(X) == 2, all(X @ w != y)]
statement: >-
  A linear model predicts $Xw$, with one example in each row of $X$. For $n$ examples its loss is
  $L = \frac{1}{n} \lVert Xw - y \rVert^2$. Here $X = {{ X }}$, $w = {{ transpose(w) }}$ and $y = {{ transpose(y) }}$.
steps:
  errors: {is: X @ w - y, partial: true, ask: Find the errors $Xw - y$.}
  loss: {is: mean(errors^2), ask: Find the loss., places: 2, sanity: at_least(0)}
  pull: {is: transpose(X) @ errors, note: Weight each example's inputs by its error and add.}
  gradient:
    is: 2 * pull / len(y)
    places: 2
    ask: Find the gradient of the loss with respect to $w$.
    hint: An error changes with a weight at the rate of the input that the weight multiplies.
mistakes:
  squared_the_mean:
    loss: mean(errors)^2
    say: You averaged the errors and then squared. Square first, or errors of opposite signs cancel.
    spot: Errors of 1 and $-1$ should not give a loss of 0.
  summed:
    loss: sum(errors^2)
    gradient: 2 * pull
    say: You added over the examples, and did not divide by their number.
    spot: Listing every example twice should change neither the loss nor its gradient.
  lost_the_two:
    gradient: pull / len(y)
    say: You left out the 2 that comes from differentiating a square.
    spot: This loss has no half in front to cancel it.
check: A small step against the gradient should lower the loss. Try a learning rate of 0.01.
