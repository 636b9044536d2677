format: 1
title: What the top tokens leave out
givens:
  run:
    rows: scores.csv
    columns: [prompt, token1, token2, token3, score1, score2, score3, log_total, vocabulary]
  samples: {from: 200, to: 900, step: 10}
require: run.log_total - run.score3 < 4
practice:
  run: {rows: practice.csv}
statement: >-
  The language model SmolLM2-135M-Instruct was given the prompt “{{ run.prompt }}”. These are its three highest scores.
  Over all of its {{ run.vocabulary }} tokens, $\ln \sum_j e^{z_j} = {{ run.log_total }}$. The temperature is 1.
show:
  - table:
      Token: ["`{{ run.token1 }}`", "`{{ run.token2 }}`", "`{{ run.token3 }}`"]
      Score: [run.score1, run.score2, run.score3]
steps:
  logs:
    is: "[run.score1, run.score2, run.score3] - run.log_total"
    ask: Find the natural logarithm of each token's probability.
    hint: Dividing by the total is taking away its logarithm.
    sanity: at_most(0)
  p: {is: exp(logs), unit: proportion, ask: Find the three probabilities.}
  rest: {is: 1 - sum(p), unit: proportion, ask: "What probability do all the other tokens hold between them?"}
  expected:
    is: samples * rest
    places: 1
    ask: In {{ samples }} draws, how many do you expect to be none of these three? Give the mean, not a whole number.
mistakes:
  divided_by_log_total:
    logs: "[run.score1, run.score2, run.score3] / run.log_total"
    say: You divided by the logarithm of the total. Between logarithms, a division becomes a subtraction.
    spot: A probability is below 1, so its logarithm is negative.
  shown_tokens_only:
    p: softmax(logs)
    say: You shared all of the probability among these three. The rest of the vocabulary has some too.
    spot: Your three should add to less than 1.
  top_token_only:
    rest: 1 - p[1]
    say: You took away only the top token's probability.
    spot: Your answer and the three probabilities should add to 1.
check: Your three probabilities and the rest add to 1, and a higher score has a higher probability.
