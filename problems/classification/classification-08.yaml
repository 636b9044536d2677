format: 1
title: The gradient, and one step downhill
givens:
  scores: {distinct: 3, from: -1, to: 3, step: 0.1, book: [2, 1, 0]}
  right: {from: 1, to: 3, book: 2}
  rate: {one_of: [0.2, 0.25, 0.4, 0.5, 0.8], book: 0.5}
statement: >-
  A made-up classifier gives classes 1, 2 and 3 the scores {{ scores }}. The right class is {{ right }}.
  Take one step of gradient descent on the scores, with a learning rate of {{ rate }}.
steps:
  exps: {is: exp(scores), note: Raise $e$ to each score.}
  total: {is: sum(exps), note: Add those up.}
  p:
    is: exps / total
    ask: Find the predicted probabilities.
    unit: proportion
    hint: Use softmax.
    sanity: sums_to_one, ranked_like(scores)
  target: {is: "sequence(1, 3) == right", note: The target is 1 for the right class and 0 for the others.}
  gradient:
    is: p - target
    ask: Find the gradient of the loss for each score.
    hint: Subtract 1 from the right class's probability, and 0 from the others.
    sanity: sums_to(0), at_least(-1), at_most(1)
  moves: {is: rate * gradient, note: Multiply the gradient by the learning rate.}
  new_scores:
    is: scores - moves
    ask: Find the scores after the step.
    hint: Multiply each gradient by the learning rate, and subtract that from its score.
    sanity: sums_to(sum(scores))
mistakes:
  skipped_exponential: {exps: scores, when: sum(scores) != 0}
  not_renormalised: {p: exps}
  target_minus_prediction: {gradient: target - p}
  scores_for_probabilities:
    gradient: scores - target
    say: You subtracted the target from the scores. It is subtracted from the probabilities.
    spot: The three gradients should add to 0.
  climbed:
    new_scores: scores + moves
    say: You added the step. Descent subtracts it.
    spot: The right class's score should go up.
  skipped_rate:
    moves: gradient
    say: You left out the learning rate.
    spot: No score can move by more than the learning rate.
check: >-
  The right class's probability rises from {{ p[right] }} to {{ softmax(new_scores)[right]:4 }}, so the loss has fallen.
picture:
  title: One step moves probability to the right class
  entry: class
  bars: {Before: p, After: softmax(new_scores)}
