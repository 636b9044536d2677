format: 1
title: The spread of a sample
givens:
  birds: {rows: penguins.csv, columns: {bill: Bill (mm)}, distinct: 5, places: 1}
require: stdev(birds.bill) > 2
statement: These are the bill lengths of five penguins, picked at random from those measured at Palmer Station, Antarctica.
show:
  - {table: {Bill length in mm: birds.bill}, across: true}
steps:
  centre: {is: mean(birds.bill), ask: Find the sample mean., unit: mm, places: 2}
  deviations: {is: birds.bill - centre, note: Subtract the mean from each length.}
  squares:
    is: sum(deviations^2)
    ask: Find the sum of the squared deviations from the mean.
    unit: mm²
    places: 2
    hint: Subtract the mean from each length, square each result, and add.
    sanity: at_least(0)
  var: {is: squares / 4, ask: Find the sample variance., unit: mm², places: 2, sanity: at_least(0)}
  sd: {is: sqrt(var), ask: Find the sample standard deviation., unit: mm, places: 2, sanity: at_least(0)}
mistakes:
  median_for_mean:
    centre: median(birds.bill)
    say: You gave the middle value, which is the median. The mean is the total over the count.
    spot: The deviations from a mean add to exactly 0.
  never_squared:
    squares: sum(abs(deviations))
    say: You added the sizes of the deviations, and did not square them.
    spot: The largest deviation, squared, cannot be more than your total.
  divided_by_n:
    var: squares / 5
    say: You divided by $n$. A sample's variance divides by $n - 1$, because the mean was estimated from the same data.
    spot: Once four deviations are known the fifth is fixed, so only four are free.
  left_as_variance: {sd: var}
check: A typical length should lie about one standard deviation, {{ sd:1 }} mm, from the mean of {{ centre:1 }} mm.
