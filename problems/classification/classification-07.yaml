format: 1
title: A loss that overflows the plain route
givens:
  scores: {distinct: 3, from: 998, to: 1003, step: 0.1, book: [1002, 1001, 1000]}
  right: {from: 1, to: 3, book: 2}
require: scores[right] < max(scores)
statement: >-
  A made-up classifier gives classes 1, 2 and 3 the scores {{ scores }}. The right class is {{ right }}.
  Your calculator will refuse $e^{1000}$, so take the largest score out first and put it back afterwards.
steps:
  shifted:
    is: scores - max(scores)
    ask: Subtract the largest score from each score.
    hint: Find the largest score first. It is subtracted from itself too.
    sanity: at_most(0), ranked_like(scores)
  exps: {is: exp(shifted), note: Raise $e$ to each result.}
  total:
    is: sum(exps)
    ask: Raise $e$ to each result, and add.
    hint: One of the three terms is $e^0$.
    sanity: at_least(1), at_most(3)
  log_total: {is: ln(total), note: Take ln of the total.}
  log_sum_exp:
    is: max(scores) + log_total
    ask: Take ln of that total and add the largest score back. This is the log-sum-exp.
    hint: The answer is a little above the largest score.
    sanity: at_least(max(scores)), at_most(max(scores) + ln(3))
  loss:
    is: log_sum_exp - scores[right]
    ask: Find the loss.
    unit: nats
    hint: Subtract the right class's score from the log-sum-exp.
    sanity: at_least(0)
  why:
    ask: Why is it safe to subtract the same number from every score?
    hint: What does it do to each $e^z$, and to their total?
    options:
      factor_cancels:
        text: It divides every $e^z$ by the same factor, which cancels in softmax.
        right: true
      small_error:
        text: It changes each of the probabilities, but by far too little to matter.
        say: It does not change them at all.
      only_ranking:
        text: The loss depends only on the order of the scores.
        say: The gaps between the scores matter too.
mistakes:
  not_added_back:
    log_sum_exp: log_total
    say: You did not add the largest score back.
    spot: The log-sum-exp is always a little above the largest score.
  skipped_logarithm:
    log_total: total
    say: You added the total itself, without taking its logarithm.
    spot: With three scores, the log-sum-exp is at most $\ln 3$, about 1.1, above the largest.
  log10_for_ln: {log_total: log10(total)}
  largest_for_right:
    loss: log_sum_exp - max(scores)
    say: You subtracted the largest score. The loss uses the score of the right class.
    spot: When another class is ahead, the loss is above $\ln 2$, about 0.69.
check: >-
  Softmax gives the right class {{ exps[right] / total:4 }}, and minus the ln of that is about {{ loss }} again.
