format: 1
title: Attention for two tokens
givens:
  Q: {from: -1, to: 2, shape: [2, 4]}
  K: {from: -1, to: 2, shape: [2, 4]}
  V: {from: -3, to: 5, shape: [2, 2]}
require:
  - all(abs(Q @ (K[1] - K[2])) >= 1) and all(abs(Q @ (K[1] - K[2])) <= 5)
  - dot(Q[1], K[2]) != dot(Q[2], K[1])
  - all(V[1] != V[2])
statement: >-
  One attention head reads two tokens, with no mask. Each row holds one token's query, key or value:
  $Q = {{ Q }}$, $K = {{ K }}$ and $V = {{ V }}$.
steps:
  products: {is: Q @ transpose(K), note: Take the dot product of each query with each key.}
  scores:
    is: products / 2
    places: 1
    partial: true
    ask: Find the scaled scores $QK^T / \sqrt{d}$.
    hint: $d$ is the number of entries in one key.
  powers: {is: exp(scores), note: Raise $e$ to each score.}
  weights:
    is: powers / row_sums(powers)
    places: 3
    ask: Find the attention weights.
    hint: Each token shares its attention out over all the tokens.
  output: {is: weights @ V, places: 2, ask: Find the head's output.}
  why:
    ask: Why are the scores divided by $\sqrt{d}$?
    rubric:
      - Says that dot products tend to grow in size with the number of entries.
      - Says that large scores push the softmax towards 0 and 1, where its gradients are tiny.
    model: >-
      A dot product adds $d$ terms, so its typical size grows like $\sqrt{d}$. Large scores would put nearly all the
      weight on one token, where the softmax is flat and passes almost no gradient back.
mistakes:
  not_scaled:
    scores: products
    say: You did not divide by $\sqrt{d}$.
    spot: Count the entries of one key.
  divided_by_d:
    scores: products / 4
    say: You divided by $d$, and not by its square root.
    spot: The scale is the typical size of a sum of $d$ random terms, which partly cancel.
  counted_tokens:
    scores: products / sqrt(2)
    say: You took $d$ to be the number of tokens. It is the number of entries in one key.
    spot: Adding a token should not change the scores that are already there.
  softmax_down_columns:
    weights: transpose(softmax(transpose(scores)))
    say: You took the softmax down each column. It goes along each row, over the keys for one query.
    spot: Each row of weights must add to 1.
  entry_by_entry:
    output: weights * V
    say: You multiplied entry by entry. Each output is a weighted average of the rows of $V$, which is a matrix product.
    spot: Each output lies between the two entries of its column of $V$.
