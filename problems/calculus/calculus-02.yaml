format: 1
title: A loss with two valleys
givens:
  left: {from: -9, to: -2}
  right: {from: 2, to: 9}
  k: {from: 1, to: 5}
  b: {is: -4 * k * (left + right)}
  c: {is: 6 * k * left * right}
  side: {one_of: [-1, 1]}
  start: {is: right + 1 if side > 0 else left - 1}
require: [left + right != 0, abs(left + right) <= 4]
practice:
  left: {from: -14, to: -10}
  right: {from: 10, to: 14}
statement: >-
  A loss is $L(w) = {{= 3 * k * w^4 + b * w^3 + c * w^2 }}$. Gradient descent starts at $w = {{ start }}$,
  and takes very small steps.
steps:
  dL:
    formula: 12 * k * w * (w - left) * (w - right)
    variables: [w]
    form: factored
    ask: Find $L'(w)$.
    hint: Take out the common factor first. A quadratic is left.
  flat: {set: roots(dL), places: 0, partial: true, ask: Give every $w$ at which the slope is 0.}
  rightwards:
    region: at(dL, w) < 0
    form: solved
    ask: From which values of $w$ does a step of gradient descent move to the right?
    note: A step goes against the slope, so solve $L'(w) < 0$.
    hint: A step goes against the slope. Find the sign of $L'$ between its zeros.
  ending:
    ask: Where does this run end?
    options:
      lowest:
        text: At the global minimum of the loss.
        right: side * (left + right) > 0
      stuck:
        text: At a minimum that is only local.
        right: side * (left + right) < 0
      crossed_a_valley:
        text: At the maximum between the valleys.
        say: Small steps only go downhill, so they cannot climb out of the first valley that they meet.
mistakes:
  cancelled_w:
    flat: "[left, right]"
    say: You lost a solution, perhaps by dividing through by $w$. That is allowed only where $w$ is not 0.
    spot: Two valleys must have a hilltop between them.
  signs_from_brackets:
    flat: "[-left, 0, -right]"
    say: You copied the numbers from the brackets. $w - a$ is 0 at $w = a$, so each sign changes.
    spot: Put each value back into $L'(w)$.
  went_uphill: {rightwards: "at(dL, w) > 0"}
