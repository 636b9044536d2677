format: 1
title: The sigmoid is a softmax of two
givens:
  scores: {distinct: 2, from: -1.5, to: 2.5, step: 0.01, book: [1, 0]}
require: 0.3 <= abs(scores[1] - scores[2]) <= 3
statement: A made-up spam filter gives "spam" a score of {{ scores[1] }}, and "not spam" a score of {{ scores[2] }}.
steps:
  gap:
    is: scores[1] - scores[2]
    ask: Subtract the score for "not spam" from the score for "spam".
    hint: The answer is negative if "not spam" is ahead.
  other: {is: exp(-gap), note: "Subtract the score for spam from both scores. Spam's term is then 1, and this is the other."}
  p:
    is: 1 / (1 + other)
    ask: Find the probability of "spam".
    unit: proportion
    also: exps[1] / sum(exps)
    hint: Softmax of the two scores gives the same as softmax of the gap and 0.
  exps:
    is: exp(scores)
    note: The longer route raises $e$ to both scores. The first result over their total is the same probability.
  sigmoid:
    ask: >-
      Call the gap $z$. Write the probability of "spam" as a formula in $z$ alone.
      Type `exp(x)` or `e^x` for $e^x$.
    formula: 1 / (1 + exp(-z))
    variables: {z: [-4, 4]}
    hint: Write out softmax for the two scores $z$ and 0.
    note: Softmax of $z$ and 0 gives $e^z / (e^z + 1)$. Divide its top and bottom by $e^z$.
mistakes:
  other_class:
    other: exp(gap)
    sigmoid: 1 / (1 + exp(z))
    say: This is the probability of "not spam".
    spot: The class with the higher score must have more than one half.
  missing_brackets:
    p: 1 + other
    sigmoid: 1 + exp(-z)
    say: The brackets round the bottom of the fraction are missing, so only the 1 was divided.
    spot: A probability cannot be more than 1.
  not_renormalised:
    p: exp(gap)
    sigmoid: exp(z)
    spot: A gap of 0 should give exactly one half.
check: Softmax of both scores gives {{ softmax(scores):4 }}, and the first of those is the sigmoid's answer.
