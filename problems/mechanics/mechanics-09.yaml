format: 1
title: A builder's hoist
givens:
  mass: {from: 120, to: 480, step: 10}
  height: {from: 8, to: 30}
  time: {from: 20, to: 55, step: 5}
  efficiency: {from: 55, to: 85}
  diameter: {from: 18, to: 40, step: 2}
require: height < 0.9 * time
practice:
  height: {step: 0.5}
statement: >-
  A hoist lifts {{ mass }} kg of bricks through {{ height }} m in {{ time }} s, at a steady speed. It is {{ efficiency }}%
  efficient. Its cable winds on to a drum {{ diameter }} cm across. Take $g = 9.81$ m/s².
steps:
  work: {is: mass * 9.81 * height / 1000, unit: kJ, figures: 3, unit_required: true, ask: Find the work done on the bricks.}
  useful: {is: work / time, note: Find the useful power in kilowatts.}
  drawn:
    is: useful / (efficiency / 100)
    unit: kW
    figures: 3
    unit_required: true
    ask: Find the electrical power that the hoist draws.
    hint: Only part of what it draws reaches the bricks.
  turns: {is: height / (pi * diameter / 100), note: Find how many times the drum turns.}
  spin:
    is: 60 * turns / time
    unit: rpm
    figures: 3
    ask: How fast does the drum turn?
    hint: Each turn winds on one circumference of cable.
  pull:
    ask: While the bricks rise steadily, how does the cable's pull compare with their weight?
    options:
      equal: {text: "It is equal, as they do not speed up.", right: true}
      motion_needs_force:
        text: It is greater, as they are moving upwards.
        say: A steady velocity needs no resultant force. The pull is greater only while they gain speed.
      losses_in_the_cable:
        text: It is less, as some power is wasted.
        say: The waste raises the power that is drawn. If the pull were less than the weight, the bricks would slow down.
mistakes:
  mass_for_weight: {work: mass * height / 1000}
  multiplied_by_efficiency:
    drawn: useful * efficiency / 100
    say: You multiplied by the efficiency. The useful power is that share of what is drawn, so divide.
    spot: A machine draws more power than it delivers.
  ignored_losses:
    drawn: useful
    say: You gave the power that reaches the bricks. The hoist also draws what it wastes.
    spot: Your answer should depend on the efficiency.
  diameter_for_radius:
    turns: height / (2 * pi * diameter / 100)
    say: You used the drum's diameter as its radius.
    spot: A circumference is a little over three diameters.
