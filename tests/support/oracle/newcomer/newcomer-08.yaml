title: A cone and a pendulum
givens:
  r: {from: 1, to: 6, step: 0.1}
  h: {from: 2, to: 12, step: 0.1}
statement: A cone has radius {{ r }} and height {{ h }}. A pendulum is as long as the cone is high.
steps:
  volume: {is: pi * r^2 * h / 3, ask: Find the volume.}
  surface: {is: pi * r * (r + sqrt(r^2 + h^2)), ask: Find the surface.}
  period: {is: 2 * pi * sqrt(h / 9.81), ask: Find the period., figures: 4}
mistakes:
  cylinder: {volume: pi * r^2 * h, say: That is a cylinder.}
