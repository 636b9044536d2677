format: 1
title: How large can the learning rate be?
givens:
  a: {from: 2, to: 25}
  start: {from: 2, to: 12}
  rate: {from: 0.002, to: 0.06, step: 0.002}
  n: {from: 4, to: 9}
require: [a * rate > 0.03, a * rate < 0.2]
practice:
  a: {step: 0.5}
statement: Gradient descent with the learning rate $\eta$ is run on $L(w) = {{ a }}w^2$, from $w = {{ start }}$.
steps:
  factor:
    formula: 1 - 2 * a * eta
    variables: [eta]
    ask: Each step multiplies $w$ by the same factor. Find it.
    hint: Write out $w - \eta L'(w)$, and take out $w$.
  shrink: {is: "at(factor, rate)", note: Put the learning rate into the factor.}
  later: {is: start * shrink^n, places: 3, ask: "Find $w$ after {{ n }} steps with $\\eta = {{ rate }}$."}
  settles:
    region: abs(at(factor, eta)) < 1
    form: solved
    ask: For which $\eta$ does $w$ tend to 0?
    note: The factor must lie between $-1$ and 1.
    hint: Powers of a number tend to 0 when its size is less than 1, whatever its sign.
  beyond:
    ask: What happens when $\eta$ is a little above that range?
    pick: several
    options:
      flips: {text: The weight changes sign at every step., right: true}
      grows: {text: The loss is higher after every step., right: true}
      slow_descent:
        text: The weight still reaches 0, but later.
        say: Each step now overshoots by more than it started with, so the weight never settles.
      gradient_misleads:
        text: The gradient stops pointing uphill.
        say: The gradient is still right. The step is so long that it lands higher on the other side.
mistakes:
  lost_the_two:
    factor: 1 - a * eta
    say: You left out the 2 that comes down from the power when you differentiate.
    spot: The derivative of $w^2$ is $2w$.
  went_uphill: {factor: 1 + 2 * a * eta}
  gradient_kept:
    later: start - n * (1 - shrink) * start
    say: You took the first step {{ n }} times. The gradient is found afresh at each new weight.
    spot: Steps get shorter as the curve flattens.
  never_overshoots:
    settles: at(factor, eta) > 0 and at(factor, eta) < 1
    say: You kept the factor positive. A step may overshoot 0, so long as it lands closer than it began.
    spot: Try a factor of $-0.5$ for a few steps.
