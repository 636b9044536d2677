format: 1
title: Three fertilisers
givens:
  centres: {from: 18, to: 26, distinct: 3}
  A: {mean: "centres[1]", sd: 3, places: 0, count: 5}
  B: {mean: "centres[2]", sd: 3, places: 0, count: 5}
  C: {mean: "centres[3]", sd: 3, places: 0, count: 5}
  means: {is: "[mean(A), mean(B), mean(C)]", places: 1}
  variances: {is: "[variance(A), variance(B), variance(C)]", places: 1}
require:
  - mod(sum(A + B + C), 3) == 0
  - min(variances) > 2
  - 5 * variance(means) > 1.5 * mean(variances)
  - 5 * variance(means) < 10 * mean(variances)
statement: >-
  Each of three fertilisers was given to five tomato plants, and the fruit on each plant was counted.
  Compare them by a one-way analysis of variance.
show:
  - table: {Fertiliser: ["A", "B", "C"], Plants: [5, 5, 5], Mean: means, Sample variance: variances}
  - {box: {A: A, B: B, C: C}, axis: Tomatoes on a plant}
  - text: These are critical values of $F$. Each column is headed by the area to the right.
  - table:
      "Degrees of freedom, top and bottom": ["2 and 12", "2 and 14", "3 and 12", "12 and 2"]
      "0.1": ["2.81", "2.73", "2.61", "9.41"]
      "0.05": ["3.89", "3.74", "3.49", "19.41"]
      "0.025": ["5.10", "4.86", "4.47", "39.41"]
      "0.01": ["6.93", "6.51", "5.95", "99.42"]
      "0.001": ["12.97", "11.78", "10.80", "999.42"]
steps:
  grand: {is: mean(means), note: Find the mean of all the plants.}
  squares: {is: (means - grand)^2, note: Square each group's distance from that mean.}
  between_sum: {is: 5 * sum(squares), ask: Find the sum of squares between the groups., places: 2, sanity: at_least(0)}
  between: {is: between_sum / 2, ask: Find the mean square between the groups., places: 2, sanity: at_least(0)}
  within:
    is: mean(variances)
    places: 2
    ask: Find the mean square within the groups.
    hint: The groups are the same size, so it is the mean of their variances.
    sanity: at_least(0)
  F: {is: between / within, ask: Find $F$., places: 2, sanity: at_least(0)}
  p:
    is: 1 - f_cdf(F, 2, 12)
    unit: proportion
    ask: Find the p-value, or use the table to put it between two levels, as in `0.025 < p < 0.05` or `p > 0.1`.
  decision:
    ask: What do you conclude at the 5% level?
    options:
      reject: {text: There is evidence that the mean yields differ., right: p < 0.05}
      keep: {text: There is too little evidence that the yields differ., right: p >= 0.05}
      accepted_the_null:
        text: There is evidence that the mean yields are equal.
        say: A test can fail to find a difference, but cannot show that there is none.
mistakes:
  ignored_group_size:
    between_sum: sum(squares)
    say: You counted each group's squared distance once. It counts once for each of its five plants.
    spot: The same gaps between larger groups should be stronger evidence.
  divided_by_groups:
    between: between_sum / 3
    say: You divided by the number of groups. There is one degree of freedom fewer.
    spot: Given the grand mean, two group means fix the third.
  ratio_upside_down:
    F: within / between
    say: You put the mean square within the groups on top. It goes underneath.
    spot: Moving the groups further apart should make $F$ larger.
  freedoms_swapped:
    p: 1 - f_cdf(F, 12, 2)
    say: You swapped the degrees of freedom. Those between the groups come first.
    spot: They go in the order of the ratio, top and then bottom.
check: The further apart the boxes are, compared with their lengths, the larger $F$ should be. If all fertilisers are alike, it is usually near 1.
