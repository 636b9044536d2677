format: 1
title: Are some days busier?
givens:
  open_days: {from: 4, to: 7}
  days: {is: "head(['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'], open_days)"}
  week: {mean: 42, sd: 9, places: 0, count: 7, from: 20, to: 70}
  calls: {is: "head(week, open_days)"}
require:
  - stdev(calls) > 4
  - (open_days - 1) * variance(calls) < 12 * mean(calls)
practice:
  open_days: {one_of: [3]}
statement: >-
  A help desk counted its calls on each day that it is open. Test whether a call is equally likely to come on any of them.
  You will need a calculator or software with the chi-squared distribution.
show:
  - {table: {Day: days, Calls: calls}, across: true}
  - bars: {Day: days, Calls: calls}
steps:
  expected: {is: mean(calls), ask: "If all days are alike, how many calls do you expect on each?"}
  terms: {is: (calls - expected)^2 / expected, note: Find each day's term.}
  statistic: {is: sum(terms), ask: Find the chi-squared statistic., sanity: at_least(0)}
  freedom: {is: len(calls) - 1, places: 0, ask: "How many degrees of freedom has it?"}
  p: {is: "1 - chi2_cdf(statistic, freedom)", unit: proportion, ask: Find the p-value.}
mistakes:
  divided_by_observed:
    terms: (calls - expected)^2 / calls
    say: You divided each squared gap by the observed count. Divide by the expected one.
    spot: Here every term has the same number underneath.
  freedom_not_reduced:
    freedom: len(calls)
    say: You gave the number of days. The total is fixed, which costs one degree of freedom.
    spot: Given the total, how many of the counts are free to vary?
  wrong_tail: {p: "chi2_cdf(statistic, freedom)"}
