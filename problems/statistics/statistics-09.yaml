format: 1
title: Flippers and mass
givens:
  birds: {rows: penguins.csv, columns: {flipper: Flipper (mm), mass: Mass (g)}, distinct: 5, order: ascending}
  new: {from: 190, to: 215}
require:
  - correlation(birds.flipper, birds.mass) > 0.7
  - new > min(birds.flipper) and new < max(birds.flipper)
statement: >-
  Five penguins were picked at random from those measured at Palmer Station, Antarctica.
  Fit a line that predicts the mass $y$ from the flipper length $x$.
show:
  - {table: {Flipper in mm: birds.flipper, Mass in g: birds.mass}, across: true}
  - scatter: {Flipper in mm: birds.flipper, Mass in g: birds.mass}
steps:
  x_mean: {is: mean(birds.flipper), note: Find the mean length.}
  y_mean: {is: mean(birds.mass), note: Find the mean mass.}
  dx: {is: birds.flipper - x_mean, note: Subtract the mean from each length.}
  dy: {is: birds.mass - y_mean, note: Subtract the mean from each mass.}
  Sxx: {is: sum(dx^2), ask: 'Find $S_{xx} = \sum (x - \bar{x})^2$.', places: 1, sanity: at_least(0)}
  Sxy: {is: sum(dx * dy), ask: 'Find $S_{xy} = \sum (x - \bar{x})(y - \bar{y})$.', places: 1}
  b: {is: Sxy / Sxx, unit: g/mm, places: 2, ask: Find the slope.}
  a: {is: y_mean - b * x_mean, unit: g, figures: 4, ask: Find the intercept.}
  line: {equation: y = a + b * x, variables: [x, y], ask: Give the equation of the line.}
  predicted: {is: a + b * new, figures: 4, unit: g, ask: "Predict the mass of a penguin with flippers of {{ new }} mm."}
mistakes:
  slope_upside_down:
    b: Sxx / Sxy
    say: You divided $S_{xx}$ by $S_{xy}$. The slope is the other way up.
    spot: Compare your slope with the plot. How many grams does 10 mm add?
  added_for_intercept:
    a: y_mean + b * x_mean
    say: You added $b\bar{x}$ to $\bar{y}$. To get from the mean back to $x = 0$, take it away.
    spot: Put $\bar{x}$ into your line. It should give $\bar{y}$.
  dropped_intercept:
    predicted: b * new
    say: You multiplied by the slope, but left out the intercept.
    spot: A prediction should land among the points of the plot.
check: The line gives the mean mass, {{ y_mean }} g, at the mean length, {{ x_mean }} mm.
