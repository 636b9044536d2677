format: 1
title: Softmax temperature, logarithms and entropy

formulas:
  Softmax with temperature: >-
    $p_i = \dfrac{e^{z_i/T}}{\sum_j e^{z_j/T}}$ for scores $z$ and $T > 0$.
    Four steps: divide by $T$, raise $e$ to each result, add, divide by the total.
  Ratio form: $\dfrac{p_i}{p_j} = e^{(z_i - z_j)/T}$
  Power form: $p_i(T) = \dfrac{p_i^{1/T}}{\sum_j p_j^{1/T}}$, starting from the probabilities at $T = 1$.
  Change of base: $\log_2 x = \dfrac{\log_{10} x}{\log_{10} 2}$
  Entropy in bits: >-
    $H = -\sum_i p_i \log_2 p_i$. Four steps: take logs, multiply, add, flip the sign.
    A probability of 0 adds nothing. With $V$ tokens, $H$ lies between 0 and $\log_2 V$.
  Nine-tenths count: $k$ is the fewest top-ranked tokens whose probabilities add to at least 0.9.
  Greedy decoding and sampling: >-
    Greedy decoding always takes the most probable token. Sampling draws a token at random,
    each as often as its probability says.

shared:
  three:
    givens:
      scores: {distinct: 3, from: 0, to: 12, step: 0.5, order: descending, book: [6, 3, 0]}

  pair:
    givens:
      scores: {distinct: 2, from: -1, to: 3, step: 0.01, order: descending, book: [1, 0]}
      cold: {one_of: [0.25, 0.4, 0.5, 0.8], book: 0.5}
      hot: {one_of: [1.25, 1.6, 2, 2.5, 4], book: 2}
    require:
      - 0.3 <= scores[1] - scores[2] <= 2.5
      # Four decimals of every result must fit on a phone calculator, and none may round to 0.
      - scores[1] / cold <= 8
      - (scores[1] - scores[2]) / cold <= 6

  run:
    givens:
      origin:
        is: "'These numbers are **made up**. They are computed from invented scores, not from a real model.'"
        book: These numbers are **measured**. They are a published measurement of Qwen2.5-0.5B-Instruct.
      scene:
        one_of:
          - {prompt: The opposite of hot is, top: cold, second: not}
          - {prompt: Bees are known for making, top: honey, second: a}
          - {prompt: The day after Monday is, top: Tuesday, second: the}
          - {prompt: A baby cat is called a, top: kitten, second: cub}
          - {prompt: The largest planet is, top: Jupiter, second: the}
          - {prompt: She unlocked the door with her, top: key, second: own}
          - {prompt: Water freezes and turns into, top: ice, second: a}
          - {prompt: The sun rises in the, top: east, second: morning}
        book: {prompt: The capital of France is, top: Paris, second: ______}
      V: {from: 50000, to: 200000, book: 151936}
      best: {from: 14, to: 20, step: 0.000001}
      lead: {from: 0.5, to: 1.2, step: 0.000001}
      gaps: {count: 6, from: 0.05, to: 0.4, step: 0.0001}
      scores:
        is: best - cumsum(join(0, lead, gaps))
        places: 6
        book: [17.217289, 16.319635, 15.695457, 15.5711, 15.3869, 15.3036, 15.2772, 15.0482]
      # Past the eighth token, scores fall with the logarithm of the rank, and faster near the end.
      # The tail is held as 24 levels, each with a count of tokens.
      fall: {from: 1.7, to: 2, step: 0.001}
      droop: {from: 1, to: 4, step: 0.01}
      ends: {is: "8 * (V / 8)^(sequence(0, 24) / 24)", places: 0}
      ranks: {is: "(head(ends, 24) + diff(ends) / 2)", places: 1}
      levels: {is: "join(scores, scores[8] - fall * ln(ranks / 8) - droop * ranks / V)", places: 6}
      counts: {is: "join(1, 1, 1, 1, 1, 1, 1, 1, diff(ends))"}
      T: {is: [0.25, 0.5, 1, 1.5, 2]}
      top:
        is: 100 * grouped_share(levels, counts, T, 1)
        places: 3
        book: [96.799, 73.430, 30.219, 9.949, 2.447]
      second:
        is: 100 * (grouped_share(levels, counts, T, 2) - grouped_share(levels, counts, T, 1))
        places: 3
        book: [2.670, 12.195, 12.315]
      H:
        is: grouped_entropy(levels, counts, T)
        places: 3
        book: [0.237, 1.568, 4.450, 9.031, 13.367]
      k:
        is: grouped_count(levels, counts, T, 0.9)
        book: [1, 4, 25, 4612, 41274]
      top_eight:
        is: 100 * grouped_share(levels, counts, 1, 8)[1]
        places: 3
        book: 72.056
    title: The run
    text: >-
      {{ origin }}


      A model with a vocabulary of $V$ = {{ V }} tokens was given the prompt `{{ scene.prompt }}`.
      It gave every token a score. The top token is `' {{ scene.top }}'`, with a score of {{ scores[1] }},
      and the second is `' {{ scene.second }}'`, with {{ scores[2] }}.
      Each row of the table turns the same scores into probabilities at one temperature.
      At $T = 1$ the top eight tokens hold {{ top_eight }}% between them.
    table:
      $T$: T
      Top token, %: top
      Second token, %: second
      Entropy, bits: H
      $k$: k
    charts:
      - {title: "Top token, %", x: T, y: top}
      - {title: "Entropy, bits", x: T, y: H}
      - {title: "k, on a logarithmic axis", x: T, y: k, log: true}

mistakes:
  skipped_temperature:
    say: You left out the temperature, so this is the answer for $T = 1$.
    spot: Before you touch the $e^x$ key, check that every score has been divided by $T$.
  multiplied_by_temperature:
    say: You multiplied the scores by the temperature. It divides them.
    spot: A temperature below 1 should push the scores apart, and one above 1 should pull them together.
  divided_after_exponentiating:
    say: You raised $e$ to the scores first and divided by $T$ afterwards, so $T$ cancels in the last step.
    spot: If your probabilities match the ones for $T = 1$, the temperature went in too late.
  skipped_exponential:
    say: You went on with the scores themselves, and never raised $e$ to them.
    spot: After the $e^x$ step every number is positive, and a score of 0 has become 1.
  ten_for_e:
    say: You raised 10 to the power, in place of $e$.
    spot: Try your key on 1. The right key gives about 2.718.
  multiplied_by_e:
    say: You multiplied by $e$. The number belongs in the exponent.
    spot: Try your method on 0. It should give 1.
  not_renormalised:
    say: You did not divide by the total.
    spot: Add up your answers. Probabilities add to 1.
  changed_ranking:
    say: Your probabilities are the right numbers on the wrong tokens.
    spot: The highest score gets the highest probability, at every temperature.
  log10_for_log2:
    say: You used the base-10 logarithm. Bits need base 2.
    spot: Try your method on 8. In base 2 it gives exactly 3.
  ln_for_log2:
    say: You used the natural logarithm, ln. Bits need base 2.
    spot: Try your method on 8. In base 2 it gives exactly 3, and ln gives about 2.08.
  dropped_minus:
    say: You left out the last step, which flips the sign.
    spot: An entropy is never negative.
  unweighted_logs:
    say: You did not multiply the logarithms by their probabilities.
    spot: An entropy cannot be more than $\log_2$ of the number of tokens.
  stopped_short:
    say: You stopped one token early, with the running total still below 0.9.
    spot: Add up the tokens that you counted. They must reach 0.9.
  divided_upside_down:
    say: You divided the wrong way round.
    spot: Decide first whether the answer should be large or small, then see if yours is.
  subtracted_for_ratio:
    say: You subtracted. "How many times" asks for a division.
    spot: Multiply the smaller number by your answer. You should get the larger one.
  increase_for_ratio:
    say: You divided the change by the smaller number. That is the increase, not the ratio.
    spot: Multiply the smaller number by your answer. You should get the larger one.
