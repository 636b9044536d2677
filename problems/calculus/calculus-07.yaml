format: 1
title: One layer, for a batch
givens:
  X: {from: -3, to: 4, shape: [2, 3]}
  W: {from: -3, to: 3, shape: [3, 2]}
  b: {one_of: [-4, -3, -2, -1, 1, 2, 3, 4], distinct: 2}
  inputs: {from: 20, to: 90, step: 2}
  outputs: {from: 5, to: 19}
  batch: {one_of: [16, 32, 64]}
require: [min(flatten(X @ W + b)) < 0, sum(flatten(X @ W + b) > 0) >= 2]
practice:
  inputs: {from: 21, to: 89}
statement: >-
  A layer computes $\mathrm{ReLU}(XW + b)$. Each row of $X$ is one example, and the bias $b = ({{ b }})$ is added to
  every row. Here $X = {{ X }}$ and $W = {{ W }}$.
steps:
  XW:
    is: X @ W
    places: 0
    points: 2
    partial: true
    ask: Find $XW$.
    hint: Each entry is a row of $X$ times a column of $W$.
  Z: {is: XW + b, places: 0, ask: Find $XW + b$.}
  H: {is: Z if Z > 0 else 0, places: 0, ask: Find the layer's output., note: Each negative entry becomes 0.}
  learned:
    is: (inputs + 1) * outputs
    places: 0
    ask: >-
      A layer of this kind has {{ inputs }} inputs and {{ outputs }} outputs, and is run on batches of {{ batch }}.
      How many numbers does it learn?
mistakes:
  bias_down_the_columns:
    Z: transpose(transpose(XW) + b)
    say: You gave each example its own bias. Each output has its own, so the same $b$ goes on every row.
    spot: Two equal examples must get equal outputs.
  size_for_relu:
    H: abs(Z)
    say: You made the negative entries positive. ReLU makes them 0.
    spot: $\max(0, -2)$ is 0.
  forgot_biases:
    learned: inputs * outputs
    say: You counted the weights only. Each output has a bias too.
    spot: The small layer above learns 8 numbers.
  counted_the_batch:
    learned: batch * learned
    say: You multiplied by the size of the batch. Every example goes through the same weights.
    spot: A trained layer works on a batch of any size.
