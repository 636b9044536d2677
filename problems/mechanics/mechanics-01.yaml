format: 1
title: Stopping a car
givens:
  speed: {from: 40, to: 125, step: 5}
  delay: {from: 0.6, to: 1.6, step: 0.1}
  braking: {from: 4.5, to: 8, step: 0.1}
require: delay != 1
practice:
  speed: {step: 1}
statement: >-
  A car is travelling at {{ speed }} km/h when its driver sees a fallen tree. The driver takes {{ delay }} s to react.
  The brakes then slow the car at a steady {{ braking }} m/s².
steps:
  u: {is: speed / 3.6, unit: m/s, figures: 3, plain: true, ask: Convert the speed to m/s., hint: An hour has 3600 seconds.}
  thinking:
    is: u * delay
    unit: m
    figures: 3
    ask: Find the thinking distance, which the car covers before the brakes act.
  slowing:
    is: u^2 / (2 * braking)
    unit: m
    figures: 3
    ask: Find the braking distance, which it covers while it slows to a stop.
    hint: Use the formula that has no time in it.
  total: {is: thinking + slowing, unit: m, figures: 3, unit_required: true, ask: Find the whole stopping distance.}
  doubled:
    ask: At twice the speed, what happens to the thinking distance and to the braking distance?
    options:
      square: {text: "The first doubles, and the second is four times as long.", right: true}
      both_linear:
        text: The first doubles, and the second is also twice as long.
        say: The car brakes for twice as long, and at twice the average speed.
      both_squared:
        text: The first is four times as long, and so is the second one.
        say: Before the brakes act, the speed is steady and the time is the same.
      thinking_fixed:
        text: The first stays, and the second is four times as long.
        say: The time to react stays the same, but the car goes further in it.
mistakes:
  multiplied_to_convert:
    u: speed * 3.6
    say: You converted the wrong way. A speed is a smaller number in m/s than in km/h.
    spot: A brisk walk is about 2 m/s, or 7 km/h.
  full_speed_throughout:
    slowing: u^2 / braking
    say: You lost a factor of 2, as if the car kept its full speed until it stopped.
    spot: While it slows steadily, its average speed is half the first speed.
  time_for_distance:
    slowing: u / braking
    say: You found the time that braking takes, and not the distance.
    spot: Follow the units. A speed over an acceleration is in seconds.
