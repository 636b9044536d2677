format: 1
title: Is the model considering all those words?
uses: run
givens:
  k: {is: "run.k[5]"}
  V: {is: run.V}
statement: >-
  In the run at $T = 2$, $k$ is {{ k }}, out of a vocabulary of {{ V }} tokens.
  A headline says: "The model is considering {{ k }} words."
steps:
  fraction: {is: k / V, note: Divide $k$ by the size of the vocabulary.}
  share:
    is: fraction * 100
    ask: What percentage of the vocabulary is that?
    unit: percent
    places: 2
    hint: Divide the part by the whole, then multiply by 100.
    sanity: at_least(0), at_most(100)
  measurable:
    ask: Which of these claims can be checked from the probabilities alone?
    hint: Which claim could you settle with a list of the probabilities and a calculator?
    options:
      covers:
        text: It takes the top {{ k }} tokens to cover nine tenths of the probability.
        right: true
      deliberates:
        text: The model weighs up the meaning of {{ k }} words before it chooses.
        say: The probabilities are an output. They do not show what went on inside the model.
      works_harder:
        text: The model thinks harder at $T = 2$ than at $T = 1$.
        say: The model computes the same scores at every temperature.
      all_sensible:
        text: There are {{ k }} sensible ways to continue the prompt.
        say: To judge what is sensible you would have to read the tokens.
  explain:
    ask: Argue for the headline, then against it. End by saying which claim can be measured.
    rubric:
      - Gives a fair argument for it, such as that sampling really can pick any of these tokens.
      - Gives an argument against it, such as that every token is scored at every temperature, or that 0.9 is an arbitrary line.
      - Separates the measurable count from the claim about considering.
    model: >-
      For: at T = 2 sampling spreads nine tenths of its picks over {{ k }} tokens, so they are all in play.
      Against: the model scores all {{ V }} tokens in the same way at every temperature, and k changes only because we
      rescale the scores and draw a line at 0.9. The count can be measured. Whether it amounts to considering cannot
      be read from these numbers.
mistakes:
  divided_upside_down: {fraction: V / k}
  probability_for_vocabulary:
    share: 90
    say: 90% is these tokens' share of the probability. The question asks for their share of the vocabulary.
    spot: Take your percentage of {{ V }}. You should get {{ k }} back.
  share_left_over:
    fraction: 1 - fraction
    say: You found the share of the vocabulary that lies outside the top $k$.
    spot: Take your percentage of {{ V }}. You should get {{ k }} back.
check: "{{ share }}% of {{ V }} comes back to about {{ k }}."
