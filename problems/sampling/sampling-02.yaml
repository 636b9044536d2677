format: 1
title: Top-k sampling at a temperature
givens:
  run:
    rows: scores.csv
    columns: [prompt, token1, token2, token3, token4, score1, score2, score3, score4]
  T: {from: 0.5, to: 1.8, step: 0.05}
require: [abs(T - 1) > 0.12, run.score1 - run.score4 < 3.5]
practice:
  run: {rows: practice.csv}
statement: >-
  The language model SmolLM2-135M-Instruct was given the prompt “{{ run.prompt }}”. These are its four highest scores.
  The next token is drawn by top-k sampling, with $k = 3$ and $T = {{ T }}$.
show:
  - table:
      Token: ["`{{ run.token1 }}`", "`{{ run.token2 }}`", "`{{ run.token3 }}`", "``{{ run.token4 }}``"]
      Score: [run.score1, run.score2, run.score3, run.score4]
steps:
  gaps: {is: "[run.score1, run.score2, run.score3] - run.score1", note: Subtract the top score from each score that is kept.}
  scaled:
    is: gaps / T
    ask: For each token that is kept, subtract the top score from its score, and then divide by the temperature.
    sanity: at_most(0)
  weights: {is: exp(scaled), ask: Raise $e$ to each result., sanity: at_least(0)}
  total: {is: sum(weights), ask: Add those up., sanity: at_least(1)}
  p: {is: weights / total, unit: proportion, ask: Find the probability of each token that is kept., sanity: sums_to_one}
mistakes:
  multiplied_by_temperature:
    scaled: gaps * T
    say: You multiplied by the temperature. It divides.
    spot: A temperature below 1 should push the scores apart.
  top_weight_left_out:
    total: sum(weights) - 1
    say: You left out the top token. Its shifted score is 0, and $e^0$ is 1, not 0.
    spot: The total is at least 1.
  fourth_token_kept:
    total: sum(weights) + exp((run.score4 - run.score1) / T)
    say: You added the fourth token too. With $k = 3$ it is thrown away first.
    spot: The three probabilities must add to 1.
check: The probabilities {{ p }} add to 1 but for rounding, and they are in the order of the scores.
