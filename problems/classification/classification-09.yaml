format: 1
title: Confidently wrong, and unsure and wrong
givens:
  confident: {from: 0.001, to: 0.03, step: 0.0005, book: 0.001}
  unsure: {from: 0.3, to: 0.48, step: 0.005, book: 0.4}
practice:
  confident: {step: 0.0001}
statement: >-
  Two made-up classifiers choose between two classes, and both choose wrongly. The confident one gave the right
  class a probability of {{ confident }}. The unsure one gave it {{ unsure }}.
  In each answer, put the confident one first.
steps:
  losses:
    is: -ln([confident, unsure])
    ask: Find the two losses.
    unit: nats
    hint: The loss is the surprise of the right class.
    sanity: at_least(0)
  gradients:
    is: "[confident, unsure] - 1"
    ask: Find the two gradients for the right class's score.
    hint: The target for the right class is 1.
    sanity: at_least(-1), at_most(0)
  limit:
    ask: What happens as the probability of the right class falls towards 0?
    hint: Try both formulas on 0.000001.
    options:
      loss_alone:
        text: The loss grows without bound, while the gradient stays between −1 and 1.
        right: true
      both_unbounded:
        text: The loss and the gradient both grow without bound.
        say: The gradient is a difference between two numbers that lie between 0 and 1.
      both_bounded:
        text: The loss levels off at 1, and the gradient at −1.
        say: Look at the size of your first loss.
      gradient_vanishes:
        text: The loss grows without bound, while the gradient shrinks steadily towards 0.
        say: Compare your two gradients. Which is further from 0?
mistakes:
  log10_for_ln: {losses: "-log10([confident, unsure])"}
  dropped_minus: {losses: "ln([confident, unsure])"}
  chosen_class:
    losses: -ln(1 - [confident, unsure])
    say: You used the probability of the class that was chosen. The loss uses that of the right class.
    spot: Being confidently wrong should cost the most.
  target_minus_prediction: {gradients: "1 - [confident, unsure]"}
check: >-
  The confident loss is {{ losses[1] / losses[2]:1 }} times the unsure one, but its gradient is only
  {{ gradients[1] / gradients[2]:1 }} times as large.
