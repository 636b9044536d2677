format: 1
title: The leader never changes
givens:
  words:
    one_of:
      - {leader: tea, rival: coffee}
      - {leader: rain, rival: snow}
      - {leader: dog, rival: cat}
      - {leader: north, rival: south}
      - {leader: blue, rival: green}
      - {leader: bread, rival: rice}
statement: >-
  The token `{{ words.leader }}` has the highest score, $a$. Any other token, say `{{ words.rival }}`, has a
  lower score, $b$. Prove that no temperature $T > 0$ can make `{{ words.rival }}` the more probable one.
steps:
  ratio:
    ask: >-
      Write the probability of `{{ words.leader }}` divided by that of `{{ words.rival }}` as a formula.
      Type `exp(x)` or `e^x` for $e^x$.
    formula: exp((a - b) / T)
    variables: {a: [1, 4], b: [-2, 0.9], T: [0.3, 3]}
    hint: Write softmax for each token and divide. The totals cancel.
    note: Both probabilities are divided by the same total, so it cancels.
  order:
    ask: Put these lines in order, so that each follows from the one before.
    hint: Start from what you are told about the scores, and end with the probabilities.
    lines:
      gap: "`{{ words.leader }}` has the higher score, so $a - b$ is positive."
      divided: Dividing that positive gap by a positive $T$ leaves a positive number.
      raised: Raising $e$ to that positive number gives more than 1.
      ratio: That result is the ratio of the two probabilities, so the ratio is more than 1.
      conclusion: So `{{ words.leader }}` is the more probable token, whatever $T$ is.
  explain:
    ask: Write the proof in five sentences of your own, and name the form of softmax that you use.
    rubric:
      - Names the ratio form.
      - Argues that a positive gap over a positive T is positive, so the ratio is more than 1.
      - Concludes for every other token and every positive T, not for one example.
    model: >-
      I use the ratio form, which says that the leader's probability over any other token's is exp((a − b)/T).
      The leader has the higher score, so a − b is positive. Dividing by a positive T keeps it positive.
      The exponential of a positive number is more than 1, so the leader is the more probable of the two.
      This holds for every other token and every positive T, so the leader never changes.
mistakes:
  skipped_temperature:
    ratio: exp(a - b)
    spot: The ratio depends on the temperature, so $T$ must appear in it.
  multiplied_by_temperature: {ratio: exp((a - b) * T)}
  divided_after_exponentiating:
    ratio: exp(a - b) / T
    say: You divided by $T$ outside the exponential. It belongs inside.
    spot: Two equal scores must give a ratio of 1 at every temperature.
  divided_upside_down: {ratio: exp((b - a) / T)}
  skipped_exponential:
    ratio: (a - b) / T
    spot: Two equal scores must give a ratio of 1.
check: With $a = b$ the formula gives $e^0 = 1$, as it should for two equal scores.
