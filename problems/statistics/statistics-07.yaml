format: 1
title: An interval for a mean
givens:
  n: {from: 8, to: 28}
  average: {mean: 68, sd: 6, places: 1}
  s: {from: 5, to: 14, step: 0.1, places: 1}
  level: {one_of: [90, 95, 99]}
  t: {is: "t_inv(0.5 + level / 200, n - 1)", places: 3}
  z: {is: normal_inv(0.5 + level / 200), places: 3}
practice:
  s: {from: 14.1, to: 18}
statement: >-
  A random sample of {{ n }} runners has a mean resting pulse of {{ average }} beats a minute, with a sample standard
  deviation of {{ s }}. Assume that pulses are normally distributed. Each of these critical values leaves
  {{ level }}% of its distribution in the middle.
show:
  - table:
      Distribution: ["Standard normal", "$t$ with {{ n - 1 }} degrees of freedom"]
      Critical value: [z, t]
steps:
  error: {is: s / sqrt(n), ask: Find the standard error of the mean., places: 2, sanity: "at_least(0), at_most(s)"}
  margin: {is: t * error, ask: "Find the margin of error of a {{ level }}% confidence interval.", places: 2, sanity: at_least(0)}
  limits:
    interval: "[average - margin, average + margin]"
    places: 2
    ask: Give the confidence interval for the mean pulse of all runners.
  meaning:
    ask: What does the {{ level }}% mean?
    options:
      method:
        text: Of many intervals made this way, {{ level }}% would hold the population's mean.
        right: true
      about_individuals:
        text: Of all the runners in the population, {{ level }}% have a pulse in this interval.
        say: The interval is for the mean. Single runners vary by about {{ s }}, which is far more.
      about_later_samples:
        text: Of many new samples of this size, {{ level }}% would have their mean in this interval.
        say: That would hold only if this sample's mean were exactly the population's.
mistakes:
  spread_for_error:
    error: s
    say: You gave the spread of single runners. A mean of {{ n }} varies less.
    spot: A standard error must shrink as the sample grows.
  no_root:
    error: s / n
    say: You divided by $n$, and not by its square root.
    spot: Four times the data should only halve the standard error.
  z_for_t:
    margin: z * error
    say: You used the normal critical value. The standard deviation is estimated from the sample, so use $t$.
    spot: Not knowing $\sigma$ should make the interval wider.
  halved_margin:
    limits: "[average - margin / 2, average + margin / 2]"
    say: You took the margin of error for the whole width. It goes on each side of the mean.
    spot: The interval is two margins wide.
check: The sample mean, {{ average }}, lies halfway between the two ends of the interval.
