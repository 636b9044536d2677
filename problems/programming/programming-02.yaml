format: 1
title: A function of a list
givens:
  length: {from: 0.6, to: 1.6, step: 0.005, places: 3}
  swings: {one_of: [20, 25, 30]}
  times: {mean: swings * 2 * pi * sqrt(length / 9.81), sd: 0.15, places: 2, distinct: 4}
require: abs(length - 1) > 0.05
statement: >-
  A pendulum is {{ length }} m long. A student times {{ swings }} full swings, and does so four times. The timings are
  {{ times }} s. Work this case by hand first, so that you have an answer to test your function on.
steps:
  typical: {is: mean(times), note: Average the timings.}
  period: {is: typical / swings, note: Find the time of one swing.}
  g:
    is: 4 * pi^2 * length / period^2
    unit: m/s²
    figures: 3
    ask: Find the value of $g$ that the mean timing gives.
    hint: Square both sides of the formula for the period.
  code:
    ask: >-
      Write a Python function that returns $g$ in m/s², from a length, a number of swings and a list of timings of any
      length. Do not round it.
    function: gravity(length, swings, times)
    returns: g
    points: 2
    cases: [{length: 0.5, swings: 10, times: [14.1, 14.3]}]
mistakes:
  period_not_squared:
    g: 4 * pi^2 * length / period
    say: You did not square the period.
    spot: Follow the units. An acceleration has seconds squared underneath.
  two_pi_not_squared:
    g: 2 * pi * length / period^2
    say: You squared the period, but not the $2\pi$.
    spot: Put your value back into the formula for the period.
check: On these timings your function should return about {{ g }}, which is close to 9.81.
