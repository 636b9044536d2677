title: A thrown ball
givens:
  v: {from: 5, to: 25, step: 0.5}
  angle: {from: 20, to: 70}
statement: A ball is thrown at {{ v }} m/s, at {{ angle }} degrees. Take g as 9.81.
steps:
  time: {is: 2 * v * sin(radians(angle)) / 9.81, ask: How long does it fly?}
  height: {is: (v * sin(radians(angle)))^2 / (2 * 9.81), ask: How high does it go?}
  reach: {is: v * cos(radians(angle)) * time, ask: How far does it go?, places: 2}
mistakes:
  way_up: {time: v * sin(radians(angle)) / 9.81, say: That is the time to the top.}
