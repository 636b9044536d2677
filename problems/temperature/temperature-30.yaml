format: 1
title: Riskier is not worse
uses: run
givens:
  rows: {distinct: 2, from: 1, to: 4, book: [1, 3]}
  H_a: {is: "run.H[rows[1]]", places: 3, measured: true}
  H_b: {is: "run.H[rows[2]]", places: 3, measured: true}
# Models called A and B would be confused with the letters of the options.
statement: >-
  Borrow two entropies from the run for two made-up models. On the same prompt, model X's next-token distribution
  has an entropy of {{ H_a }} bits, and model Y's has {{ H_b }} bits. You will sample one token from each.
steps:
  riskier:
    ask: Which model is riskier to sample from?
    hint: Entropy measures how hard the draw is to predict.
    note: The higher the entropy, the harder the draw is to predict.
    options:
      model_a:
        text: Model X
        right: H_a > H_b
        say: A lower entropy means a draw that is easier to predict.
      model_b:
        text: Model Y
        right: H_b > H_a
        say: A lower entropy means a draw that is easier to predict.
      equally_risky:
        text: They are equally risky, since both draws are random.
        say: Both draws are random, but one is much easier to predict than the other.
  explain:
    ask: Why is "riskier" the right word, and not "worse"? Name a measurement that would tell you which model is better.
    rubric:
      - Says that entropy measures how unpredictable the draw is, not whether it is right.
      - Notes that a model with low entropy can be confidently wrong.
      - Names a measurement against known answers, such as accuracy on a held-out task.
    model: >-
      Model {{ 'X' if H_a > H_b else 'Y' }} spreads its probability more widely, so its draw is harder to predict.
      That says nothing about being right, as the other model could be sure of a wrong token. To tell which is
      better, I would measure the accuracy of each on held-out questions with known answers.
