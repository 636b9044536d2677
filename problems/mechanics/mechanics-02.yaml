format: 1
title: A tram between two stops
givens:
  top: {from: 6, to: 16, step: 2}
  rise: {from: 10, to: 25, step: 5}
  cruise: {from: 15, to: 40, step: 5}
  fall: {from: 5, to: 20, step: 5}
  ends: {is: "cumsum([rise, cruise, fall])"}
require: [rise != fall, top != fall, top < 2 * fall]
practice:
  top: {from: 18, to: 24}
statement: >-
  The graph shows a tram's velocity on a straight track. It reaches {{ top }} m/s after {{ rise }} s, starts to brake
  at {{ ends[2] }} s, and stops at {{ ends[3] }} s.
show:
  - graph: {Velocity: "min(top * Seconds / rise, top, top * (ends[3] - Seconds) / fall)"}
    over: {Seconds: [0, "ends[3]"]}
    axis: Velocity in m/s
steps:
  features:
    ask: Match each feature of such a graph to what it tells you.
    match: {Its slope: acceleration, The area under it: displacement, Its height: velocity}
    to: {acceleration: Acceleration, displacement: Displacement, velocity: Velocity, force: Force}
    partial: true
  slowing:
    is: -top / fall
    unit: m/s²
    figures: 3
    unit_required: true
    ask: Find the acceleration while the tram brakes. Take forwards as positive.
  stages:
    is: top * [rise / 2, cruise, fall / 2]
    unit: m
    places: 0
    partial: true
    ask: Find the distance covered in each of the three stages.
    hint: Split the area into two triangles and a rectangle.
  average:
    is: sum(stages) / ends[3]
    unit: m/s
    figures: 3
    ask: Find the average speed from stop to stop.
    sanity: at_most(top)
mistakes:
  read_as_position:
    features: [velocity, acceleration, displacement]
    say: You read it as a graph of position. Its vertical axis is already velocity.
    spot: Where this graph is flat, the tram is still moving.
  clock_for_duration:
    slowing: -top / ends[3]
    say: You divided by the time on the clock. Divide by how long the braking lasts.
    spot: A slope is a change over a change.
  rectangles:
    stages: top * [rise, cruise, fall]
    say: You used the top speed throughout. While the speed changes, the area is a triangle.
    spot: Shade each area on the graph.
  averaged_the_stages:
    average: 2 * top / 3
    say: You averaged the three stages' speeds as if they lasted equally long. Divide the whole distance by the whole time.
    spot: A longer stage should count for more.
check: The tram is slower than {{ top }} m/s for part of the way, so its average speed of {{ average }} m/s must be lower.
