format: 1
title: Reading a histogram
givens:
  logs: {mean: 2.3, sd: 0.7, places: 3, count: 40, from: 0.3, to: 3.68}
  waits: {is: exp(logs), places: 1}
  heights:
    is: >-
      diff([0, sum(waits < 5), sum(waits < 10), sum(waits < 15), sum(waits < 20), sum(waits < 25), sum(waits < 30),
      sum(waits < 35), 40])
  limit: {one_of: [10, 15, 20]}
require:
  - mean(waits) > median(waits) + 1.5
  - max(waits) >= 30
  - sum(waits < 15) >= 25
  # Keeps the grid fine enough to read each height from.
  - sum(waits >= 5 and waits < 10) < 20
statement: >-
  A clinic recorded how long 40 patients waited. Each bar holds the waits from its left edge up to, but not including,
  its right edge.
show:
  - {histogram: {Wait in minutes: waits}, width: 5, axis: Patients}
steps:
  count:
    is: sum(waits >= limit)
    places: 0
    ask: How many patients waited {{ limit }} minutes or more?
    hint: Add the heights of all the bars to the right of {{ limit }}.
    note: From the left, the bars have heights {{ heights }}. Add those to the right of {{ limit }}.
  share: {is: count / 40, unit: proportion, ask: "What proportion of the patients is that?"}
  total:
    is: dot([2.5, 7.5, 12.5, 17.5, 22.5, 27.5, 32.5, 37.5], heights)
    note: Multiply the midpoint of each bar by its height, and add.
  estimate:
    is: total / len(waits)
    unit: minutes
    places: 1
    ask: Estimate the mean wait, taking each wait to be at the midpoint of its bar.
  skew:
    word: [right, to the right, right-skewed, skewed right, skewed to the right,
      positive, positively, positively skewed, positive skew, right skew]
    ask: Which way are the waits skewed?
    note: Most waits are short, and a long tail stretches to the right.
mistakes:
  named_by_the_peak:
    skew: [left, to the left, left-skewed, skewed left, skewed to the left,
      negative, negatively, negatively skewed, negative skew, left skew]
    say: You named the side where the tall bars are. Skew is named after the long tail.
    spot: The tail pulls the mean towards it, away from the median.
  one_bar_only:
    count: sum(waits >= limit and waits < limit + 5)
    say: You read only the bar that starts at {{ limit }}. Longer waits count too.
    spot: '"Or more" takes in every bar to the right.'
  share_of_the_rest:
    share: count / (40 - count)
    say: You divided by the number of other patients, which gives odds. Divide by the number of all patients.
    spot: The proportion who did and the proportion who did not must add to 1.
  left_edges:
    total: total - 2.5 * 40
    say: You used the left edge of each bar, which is the least that its waits can be. Use its midpoint.
    spot: With left edges, the first bar's patients would not have waited at all.
check: The heights of the bars add to 40. The tail pulls the mean, {{ estimate }} minutes, above the typical wait.
