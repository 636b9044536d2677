format: 1
title: A damped spring
givens:
  m: {from: 1.5, to: 6, step: 0.5}
  c: {from: 3, to: 16}
  k: {from: 30, to: 120}
require: [c^2 < 2 * m * k, c^2 > 0.2 * m * k]
practice:
  k: {from: 121, to: 200}
statement: >-
  A mass of {{ m }} kg hangs on a spring with a damper. In SI units, its displacement obeys
  ${{ m }}x'' + {{ c }}x' + {{ k }}x = 0$. Look for solutions $x = e^{st}$.
steps:
  condition: {equation: m * s^2 + c * s + k = 0, variables: [s], ask: "Which equation must $s$ satisfy?"}
  decay: {is: c / (2 * m), note: Use the quadratic formula. This is the size of the real part.}
  omega: {is: sqrt(k / m - decay^2), note: This is the size of the imaginary part.}
  root: {is: "complex(-decay, omega)", places: 2, ask: Find the root that has a positive imaginary part.}
  period:
    is: 2 * pi / im(root)
    unit: s
    figures: 3
    unit_required: true
    ask: Find the period of the oscillation.
    hint: The imaginary part is an angular frequency.
  critical:
    is: 2 * sqrt(m * k)
    unit: N s/m
    figures: 3
    ask: The damping constant is now {{ c }} N s/m. What is the least value that would stop the oscillation?
    hint: The two roots meet when the discriminant is 0.
mistakes:
  undamped_frequency:
    omega: sqrt(k / m)
    say: You used the frequency of the spring without its damper. Damping slows the oscillation.
    spot: Put your root back into the quadratic.
  growing:
    root: complex(decay, omega)
    say: Your real part is positive. The quadratic formula starts with a minus sign.
    spot: With a damper, $e^{st}$ must die away.
  frequency_for_period:
    period: im(root) / (2 * pi)
    say: You gave the number of cycles in a second. The period is its reciprocal.
    spot: A stiffer spring should give a shorter period.
  lost_the_four:
    critical: sqrt(m * k)
    say: You left the 4 out of the discriminant.
    spot: With your damping, the quadratic should have one repeated root.
