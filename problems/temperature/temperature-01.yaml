format: 1
title: Dividing scores by a high temperature
uses: three
givens:
  scores: {is: three.scores}
  T: {one_of: [1.5, 2, 2.5, 3, 4, 5], book: 3}
statement: >-
  A model gives three tokens the made-up scores {{ scores }}.
  The first step of softmax divides every score by the temperature. Here $T = {{ T }}$.
steps:
  scaled:
    is: scores / T
    ask: Divide each score by the temperature.
    hint: Do one division for each score, with the score on top.
    sanity: ranked_like(scores)
mistakes:
  skipped_temperature: {scaled: scores}
  multiplied_by_temperature: {scaled: scores * T}
  subtracted_temperature:
    scaled: scores - T
    say: You subtracted the temperature. It divides the scores.
    spot: Multiply your answers by $T$. You should get the scores back.
check: >-
  Multiplying by {{ T }} gives back about {{ scores }}. The order is the same, but the gap from first to last
  has shrunk from {{ scores[1] - scores[3] }} to {{ scaled[1] - scaled[3] }}.
