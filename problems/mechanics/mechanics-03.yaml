format: 1
title: A ball over level ground
givens:
  speed: {from: 16, to: 30, step: 0.5}
  angle: {from: 32, to: 68}
  height: {from: 3, to: 12, step: 0.5}
require:
  - abs(angle - 45) > 3
  - 2 * 9.81 * height < 0.7 * (speed * sin(radians(angle)))^2
practice:
  speed: {step: 0.1}
statement: A ball is kicked from level ground at {{ speed }} m/s, at {{ angle }}° above the horizontal. Take $g = 9.81$ m/s².
steps:
  u:
    is: speed * [cos(radians(angle)), sin(radians(angle))]
    unit: m/s
    figures: 3
    ask: Find the horizontal and then the vertical component of its initial velocity.
  peak:
    is: u[2]^2 / (2 * 9.81)
    unit: m
    figures: 3
    unit_required: true
    ask: How high does it rise?
    hint: At the top, the vertical velocity is 0.
  root: {is: "sqrt(u[2]^2 - 2 * 9.81 * height)", note: "Find the vertical speed at {{ height }} m."}
  times:
    set: "[u[2] - root, u[2] + root] / 9.81"
    unit: s
    places: 2
    ask: Give every time at which it is {{ height }} m above the ground.
    hint: The height is a quadratic in the time.
  flight: {is: "2 * u[2] / 9.81", note: Find the time in the air.}
  reach: {is: "u[1] * flight", unit: m, figures: 3, unit_required: true, ask: "How far away does it land?"}
  at_top:
    ask: What is the ball's acceleration at its highest point?
    options:
      down: {text: "$g$, straight downwards", right: true}
      no_velocity_no_acceleration:
        text: Zero, for an instant
        say: The vertical velocity is 0 there, but it is still changing. Gravity does not pause.
      force_of_the_kick:
        text: $g$, along the ball's path
        say: Nothing pushes the ball forwards once it has left the foot. Only its weight acts.
mistakes:
  sine_for_cosine: {u: reverse(u)}
  in_radians: {u: "speed * [cos(angle), sin(angle)]"}
  whole_speed_upwards:
    peak: speed^2 / (2 * 9.81)
    say: You used the whole speed. The ball is still moving sideways at the top, so only the vertical part is spent.
    spot: A flatter kick at the same speed should rise less.
  only_going_up:
    times: (u[2] - root) / 9.81
    say: You gave the time on the way up. The ball passes that height again on the way down.
    spot: A square root can be taken with either sign.
  half_the_flight:
    flight: u[2] / 9.81
    say: You used the time to the top. The ball takes as long again to come down.
    spot: Put your time into the formula for the height. It should give 0.
check: The two times add to about {{ flight:2 }} s, the whole time in the air, as the flight is symmetric.
