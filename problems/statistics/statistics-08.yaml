format: 1
title: Testing a claimed proportion
uses: normal
givens:
  claimed: {from: 0.15, to: 0.35, step: 0.05}
  n: {from: 80, to: 240, step: 10}
  extra: {from: 4, to: 18}
  late: {is: round(n * claimed) + extra}
  level: {one_of: [2, 5, 10]}
  critical: {is: normal_inv(1 - level / 200), places: 3}
require:
  - extra > 1.1 * sqrt(n * claimed * (1 - claimed))
  - extra < 2.35 * sqrt(n * claimed * (1 - claimed))
practice:
  n: {from: 85, to: 235}
  level: {one_of: [3, 4, 6, 8]}
statement: >-
  An airline says that {{ 100 * claimed }}% of its flights are late. In a random sample of {{ n }} flights, {{ late }} were late.
  Test the claim at the {{ level }}% level, against the alternative that the true proportion is different. Use the normal
  approximation, with no continuity correction. For a standard normal $Z$, $P(Z > {{ critical }}) = {{ level / 200 }}$.
steps:
  observed: {is: late / n, unit: proportion, ask: Find the sample proportion.}
  var:
    is: claimed * (1 - claimed) / n
    places: 6
    ask: Find the variance of a sample proportion, if the claim is true.
    sanity: at_least(0)
  error:
    is: sqrt(var)
    ask: Find the standard error, which is its square root.
    sanity: at_least(0)
  rejecting:
    region: abs(Z) > critical
    ask: For which values of the test statistic $Z$ will you reject the claim? Use $<$ and $>$.
  z: {is: (observed - claimed) / error, places: 2, ask: Find the test statistic.}
  tail: {is: 1 - normal_cdf(abs(z)), note: Find the area in the tail beyond the test statistic.}
  p: {is: 2 * tail, unit: proportion, ask: Find the p-value.}
  decision:
    ask: What do you conclude?
    options:
      reject: {text: There is evidence that the claim is wrong., right: p < level / 100}
      keep: {text: There is too little evidence against the claim., right: p >= level / 100}
      accepted_the_null:
        text: There is evidence that the claim is right.
        say: A test can fail to reject a claim, but cannot support it. Nearby proportions would fit the data too.
mistakes:
  error_from_sample:
    var: late * (n - late) / n^3
    say: You used the sample proportion. A test works out what would happen if the claim were true.
    spot: Under the claim, the standard error is known before any flight is counted.
  one_tail:
    p: tail
    say: You counted one tail. The alternative is "different", so a result as far below the claim counts too.
    spot: Read the alternative before you look up an area.
  upper_tail_only:
    rejecting: Z > critical
    say: You would reject only for a proportion above the claim. One as far below it counts too.
    spot: A two-sided test rejects in both tails.
check: The p-value is below {{ level / 100 }} exactly when the test statistic is beyond {{ critical }}, so both routes give one conclusion.
