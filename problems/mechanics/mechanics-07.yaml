format: 1
title: A spring launcher
givens:
  stiffness: {from: 200, to: 900, step: 20}
  squeeze: {from: 3, to: 7, step: 0.5}
  grams: {from: 60, to: 170, step: 5}
practice:
  stiffness: {step: 10}
statement: >-
  A spring of stiffness $k = {{ stiffness }}$ N/m is compressed by $x = {{ squeeze }}$ cm. It fires a puck of mass
  $m = {{ grams }}$ g along level ice, and the puck then glides up a smooth slope. Take $g = 9.81$ m/s².
steps:
  metres: {is: squeeze / 100, note: Put the compression in metres.}
  kilograms: {is: grams / 1000, note: Put the mass in kilograms.}
  stored:
    is: stiffness * metres^2 / 2
    unit: J
    figures: 3
    unit_required: true
    ask: Find the energy stored in the spring.
  rule:
    formula: x * sqrt(k / m)
    variables: {k: [100, 1000], x: [0.01, 0.1], m: [0.05, 0.2]}
    ask: Find a formula for the speed at which the puck leaves the spring, in terms of $k$, $x$ and $m$.
    hint: All the spring's energy becomes kinetic energy.
  speed:
    is: at(rule, [stiffness, metres, kilograms])
    also: sqrt(2 * stored / kilograms)
    unit: m/s
    figures: 3
    unit_required: true
    ask: Find that speed for this puck.
  climb:
    is: speed^2 / (2 * 9.81)
    also: stored / (kilograms * 9.81)
    unit: m
    figures: 3
    unit_required: true
    ask: What height does it gain before it stops?
mistakes:
  left_in_centimetres:
    metres: squeeze
    say: You left the compression in centimetres. The stiffness is in newtons for each metre.
    spot: A joule lifts an apple by about a metre. Is your answer likely for a toy?
  left_in_grams:
    kilograms: grams
    say: You left the mass in grams. Joules and newtons are built on the kilogram.
    spot: Convert every given to metres, kilograms and seconds first.
  lost_the_half: {stored: stiffness * metres^2}
  force_for_energy:
    stored: stiffness * metres
    say: You found the spring's force, $kx$. Its energy is the area under the graph of that force.
    spot: Follow the units. N/m times m gives newtons.
  no_square_root:
    rule: k * x^2 / m
    say: That is the square of the speed.
    spot: Twice the compression should give twice the speed.
