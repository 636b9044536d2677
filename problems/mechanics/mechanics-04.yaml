format: 1
title: A crate on a ramp
givens:
  mass: {from: 6, to: 40, step: 0.5}
  angle: {from: 24, to: 40}
  mu: {from: 0.12, to: 0.34, step: 0.02}
practice:
  mass: {from: 41, to: 80}
  mu: {step: 0.01}
statement: |
  A crate of mass {{ mass }} kg slides down a ramp at $\theta = {{ angle }}°$ to the horizontal. The coefficient of
  sliding friction is {{ mu }}. Take $g = 9.81$ m/s².

  ![A crate slides down a ramp, which makes the angle theta with the ground.](slope.svg)
steps:
  forces:
    ask: Which forces act on the crate?
    pick: several
    options:
      gravity: {text: "Its weight, straight downwards", right: true}
      push: {text: "The ramp's push, at right angles to it", right: true}
      rubbing: {text: "Friction, directed up the ramp", right: true}
      force_of_motion:
        text: The force of its motion, down the ramp
        say: Motion is not a force. Every force comes from some other body, here the Earth or the ramp.
      reaction_on_same_body:
        text: Its own push, into the ramp
        say: That force acts on the ramp. Count only those that act on the crate.
  weight: {is: mass * 9.81, unit: N, figures: 3, unit_required: true, ask: Find the crate's weight.}
  normal:
    is: weight * cos(radians(angle))
    unit: N
    figures: 3
    unit_required: true
    ask: Find the normal force.
    hint: The crate does not accelerate at right angles to the ramp.
  friction: {is: mu * normal, unit: N, figures: 3, unit_required: true, ask: Find the size of the friction.}
  downhill: {is: weight * sin(radians(angle)), note: Find the part of the weight that acts along the ramp.}
  a:
    is: (downhill - friction) / mass
    unit: m/s²
    figures: 3
    unit_required: true
    ask: Find the acceleration down the ramp.
    sanity: at_most(9.81)
mistakes:
  mass_for_weight: {weight: mass}
  normal_equals_weight:
    normal: weight
    say: You set the normal force equal to the weight. On a slope it balances only the part at right angles to the surface.
    spot: Against a vertical wall it should be 0.
  sine_for_cosine: {normal: weight * sin(radians(angle)), downhill: weight * cos(radians(angle))}
  in_radians: {normal: weight * cos(angle), downhill: weight * sin(angle)}
  friction_helps:
    a: (downhill + friction) / mass
    say: You added the friction. It acts against the sliding.
    spot: A rougher ramp should give a smaller acceleration.
check: With no friction the acceleration would be $g \sin\theta$, about {{ 9.81 * sin(radians(angle)):2 }} m/s². Yours must be less.
