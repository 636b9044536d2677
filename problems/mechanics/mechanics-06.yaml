format: 1
title: A shuttle that turns back
givens:
  k: {from: 1, to: 4}
  first_stop: {from: 1, to: 5}
  pause: {from: 2, to: 7}
  second_stop: {is: first_stop + pause}
  b: {is: -3 * k * (first_stop + second_stop)}
  c: {is: 3 * k * first_stop * second_stop}
  origin: {from: 2, to: 20}
require: second_stop != 3 * first_stop
practice:
  k: {from: 5, to: 7}
  first_stop: {from: 6, to: 9}
statement: >-
  A shuttle runs along a rail. After $t$ seconds its velocity is $v(t) = {{= 3 * k * t^2 + b * t + c }}$, in cm/s.
  At $t = 0$ it is at $x = {{ origin }}$ cm.
steps:
  a: {formula: 6 * k * t + b, variables: [t], ask: Find its acceleration in cm/s².}
  starting: {is: "at(a, 0)", unit: cm/s², places: 0, unit_required: true, ask: Find its acceleration at $t = 0$.}
  stops:
    working: 3 * k * t^2 + b * t + c = 0
    points: 2
    ask: Solve $v(t) = 0$ to find when it stops. Show each step.
    hint: Divide by the common factor first.
  backwards:
    region: t > stops[1] and t < stops[2]
    form: solved
    ask: For which $t$ is it moving backwards?
    hint: Find the sign of the velocity before, between and after the two stops.
  x:
    formula: k * t^3 + b * t^2 / 2 + c * t + origin
    variables: [t]
    ask: Find its position $x(t)$, in cm.
    hint: Integrate the velocity, and then choose the constant.
  turns: {is: "[at(x, 0), at(x, stops[1]), at(x, stops[2])]", note: Find where it starts and where it turns.}
  travelled:
    is: sum(abs(diff(turns)))
    unit: cm
    figures: 3
    unit_required: true
    ask: What distance does it travel from $t = 0$ until its second stop?
    sanity: at_least(0)
mistakes:
  divided_by_time:
    a: (3 * k * t^2 + b * t) / t
    say: You divided the change in velocity by the time, which gives the average acceleration. Differentiate.
    spot: $v = u + at$ holds only when $a$ is constant.
  slowing_for_backwards:
    backwards: 6 * k * t + b < 0
    say: You found when the acceleration is negative. The direction of travel is the sign of the velocity.
    spot: A braking car still moves forwards.
  forgot_the_start:
    x: x - origin
    say: You left out the constant of integration, which here is the starting position.
    spot: Put $t = 0$ into your formula.
  velocity_times_time:
    x: (3 * k * t^2 + b * t + c) * t + origin
    say: You multiplied the velocity by the time. That works only for a steady velocity, so integrate.
    spot: Differentiate your answer. You should get $v$ back.
  displacement_for_distance:
    travelled: abs(turns[3] - turns[1])
    say: You found how far it ends from its start. The way out and the way back both add to the distance.
    spot: Split the journey where the shuttle turns.
check: It ends {{ abs(turns[3] - turns[1]) }} cm from where it started. The distance is greater, as it has turned back.
