format: 1
title: Two skaters collide
givens:
  masses: {from: 45, to: 90, distinct: 2}
  speeds: {from: 2, to: 6, step: 0.2, distinct: 2}
require: ["abs(masses[1] - masses[2]) >= 8", "abs(speeds[1] - speeds[2]) >= 1.2"]
statement: >-
  A skater of mass {{ masses[1] }} kg glides east at {{ speeds[1] }} m/s. Another, of mass {{ masses[2] }} kg, glides
  north at {{ speeds[2] }} m/s. They collide and hold on to each other. Give each vector as two components, east and then north.
steps:
  momentum: {is: masses * speeds, unit: kg m/s, partial: true, ask: Find their total momentum.}
  velocity:
    is: momentum / sum(masses)
    unit: m/s
    figures: 3
    ask: Find their velocity afterwards.
    hint: The momentum is the same as before, and one body now carries it.
  speed: {is: norm(velocity), unit: m/s, figures: 3, unit_required: true, ask: Find their speed afterwards.}
  before: {is: sum(masses * speeds^2) / 2, note: Find the kinetic energy before.}
  after: {is: sum(masses) * speed^2 / 2, note: Find the kinetic energy afterwards.}
  lost:
    is: before - after
    unit: J
    figures: 3
    unit_required: true
    ask: How much kinetic energy is lost?
    sanity: at_least(0)
  name:
    ask: What is the word for a collision that loses kinetic energy?
    word: [inelastic, perfectly inelastic, completely inelastic, totally inelastic, inelastic collision, plastic]
mistakes:
  averaged_velocities:
    velocity: speeds / 2
    say: You averaged the two velocities. The heavier skater counts for more.
    spot: Your velocity times the total mass should give the momentum back.
  added_components:
    speed: sum(velocity)
    say: You added the two components. They are at right angles, so use Pythagoras.
    spot: A triangle's longest side is shorter than the other two together.
  lost_the_half: {lost: 2 * lost}
  what_is_left:
    lost: after
    say: You gave the energy that is left. Take it from the energy before.
    spot: Find both kinetic energies, and compare them.
  elastic:
    name: [elastic, perfectly elastic, elastic collision]
    say: An elastic collision keeps all its kinetic energy.
    spot: Bodies that stick together lose as much as they can.
check: The skaters had about {{ before:0 }} J before and have about {{ after:0 }} J afterwards. A collision cannot add kinetic energy.
