format: 1
title: Measuring g with a pendulum
givens:
  length: {from: 0.6, to: 1.6, step: 0.005, places: 3}
  swings: {one_of: [20, 25, 30]}
  times: {mean: swings * 2 * pi * sqrt(length / 9.81), sd: 0.15, places: 2, distinct: 4}
require: abs(length - 1) > 0.05
statement: >-
  A pendulum is {{ length }} m long, from its pivot to the centre of its bob. A student times {{ swings }} full swings,
  and does so four times.
show:
  - {table: {Time in s: times}, across: true}
steps:
  typical: {is: mean(times), note: Average the four timings.}
  period:
    is: typical / swings
    unit: s
    figures: 4
    figures_required: true
    ask: Find the period.
  g:
    is: 4 * pi^2 * length / period^2
    unit: m/s²
    figures: 3
    figures_required: true
    unit_required: true
    ask: Find the value of $g$ that these measurements give.
    hint: Square both sides of the formula for the period.
  why:
    ask: Why time many swings together, and not just one?
    rubric:
      - Says that the error in starting and stopping the watch is about the same for any number of swings.
      - Says that dividing by the number of swings makes that error a smaller part of the period.
    model: >-
      Starting and stopping the watch adds about the same error however long it runs. Dividing by the number of swings
      divides that error too, so the period is known much better.
mistakes:
  half_swings:
    period: 2 * period
    say: You doubled the time. A full swing already goes there and back.
    spot: A pendulum a metre long has a period of about 2 s.
  period_not_squared:
    g: 4 * pi^2 * length / period
    say: You did not square the period.
    spot: Follow the units. An acceleration has seconds squared underneath.
  two_pi_not_squared:
    g: 2 * pi * length / period^2
    say: You squared the period, but not the $2\pi$.
    spot: Put your value back into the formula for the period.
