format: 1
title: Torque on a crank
givens:
  r: {one_of: [-0.4, -0.3, -0.2, 0.2, 0.3, 0.4, 0.5], distinct: 3}
  F: {one_of: [-50, -40, -30, -20, 20, 30, 40, 60], distinct: 3}
  inertia: {from: 1.5, to: 6, step: 0.5}
require: all(cross(r, F) != 0)
practice:
  r: {one_of: [-0.7, -0.6, -0.5, -0.1, 0.1, 0.6, 0.7]}
statement: >-
  A force $F = ({{ F }})$ N acts on a crank at $r = ({{ r }})$ m from the origin. The crank can turn only about the
  $z$ axis, and its moment of inertia about that axis is {{ inertia }} kg m².
steps:
  torque:
    is: cross(r, F)
    unit: N m
    places: 0
    ask: Find the torque about the origin.
    hint: The $x$ component is $r_y F_z - r_z F_y$. The others follow in a cycle.
  alpha:
    is: torque[3] / inertia
    unit: rad/s²
    figures: 3
    ask: Find the angular acceleration about the $z$ axis, with its sign.
  idle:
    ask: Give a force, other than zero, that would have no torque about the origin if it acted at the same point.
    example: all(cross(r, answer) == 0) and norm(answer) > 0
    such_as: 10 * r
    hint: Which way can you push a door without turning it?
mistakes:
  wrong_order:
    torque: cross(F, r)
    say: You found $F \times r$, which points the opposite way.
    spot: Check one component with the right-hand rule.
  middle_sign:
    torque: torque * [1, -1, 1]
    say: Your $y$ component has the wrong sign. It is $r_z F_x - r_x F_z$.
    spot: A torque's dot product with $r$ must be 0.
  whole_torque:
    alpha: norm(torque) / inertia
    say: You used the size of the whole torque. The bearings take up all but its $z$ component.
    spot: Only the component along the axis can turn the crank.
  at_right_angles:
    idle: dot(r, answer) == 0 and norm(answer) > 0
    say: Your force is at right angles to $r$, which gives the most torque for its size.
    spot: It is the dot product that is 0 at right angles, and not the cross product.
