format: 1
title: Choosing a temperature
givens:
  run: {rows: scores.csv, columns: [prompt, token1, token3, score1, score3]}
  times: {from: 3, to: 30}
require: [run.score1 - run.score3 > 0.5, run.score1 - run.score3 < 3.5, abs(run.score1 - run.score3 - ln(times)) > 0.2]
practice:
  run: {rows: practice.csv}
statement: >-
  After the prompt “{{ run.prompt }}”, the language model SmolLM2-135M-Instruct gives the token `{{ run.token1 }}` a score of
  {{ run.score1 }}, and `{{ run.token3 }}` a score of {{ run.score3 }}.
steps:
  gap: {is: run.score1 - run.score3, note: Only the gap between the scores matters.}
  ratio:
    is: exp(gap)
    places: 2
    ask: At $T = 1$, how many times as likely is `{{ run.token1 }}` as `{{ run.token3 }}`?
    hint: Both probabilities have the same total underneath, so it cancels.
    sanity: at_least(1)
  wanted: {is: ln(times), note: Find the gap that gives the ratio wanted.}
  T:
    is: gap / wanted
    figures: 3
    ask: At what temperature is it {{ times }} times as likely?
    hint: Solve $e^{\text{gap} / T} = {{ times }}$.
    sanity: at_least(0)
mistakes:
  ratio_of_scores:
    ratio: run.score1 / run.score3
    say: You divided the scores. Probabilities go with $e$ raised to the scores.
    spot: Adding 10 to every score changes no probability, so it should not change your answer.
  temperature_upside_down:
    T: wanted / gap
    say: You found $1 / T$. The gap is divided by the temperature.
    spot: A larger ratio needs a lower temperature.
  log10_for_ln:
    wanted: log10(times)
    say: You used the base-10 logarithm. It is ln that undoes $e^x$.
    spot: Put your temperature back in. You should get {{ times }}.
check: Dividing the gap of {{ gap }} by {{ T }} and raising $e$ to the result gives about {{ times }} again.
