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
show:
  - {table: {Day: days, Calls: calls}, across: true}
  - text: These are critical values of $\chi^2$. Each column is headed by the area to the right.
  - table:
      "Degrees of freedom": ["2", "3", "4", "5", "6", "7"]
      "0.1": ["4.61", "6.25", "7.78", "9.24", "10.64", "12.02"]
      "0.05": ["5.99", "7.81", "9.49", "11.07", "12.59", "14.07"]
      "0.025": ["7.38", "9.35", "11.14", "12.83", "14.45", "16.01"]
      "0.01": ["9.21", "11.34", "13.28", "15.09", "16.81", "18.48"]
      "0.005": ["10.60", "12.84", "14.86", "16.75", "18.55", "20.28"]
steps:
  expected: {is: mean(calls), places: 2, ask: "If all days are alike, how many calls do you expect on each?"}
  terms: {is: (calls - expected)^2 / expected, note: Find each day's term.}
  statistic: {is: sum(terms), ask: Find the chi-squared statistic., places: 2, sanity: at_least(0)}
  freedom: {is: len(calls) - 1, places: 0, ask: "How many degrees of freedom are there?"}
  p:
    is: 1 - chi2_cdf(statistic, freedom)
    unit: proportion
    ask: Find the p-value, or use the table to put it between two levels, as in `0.025 < p < 0.05` or `p > 0.1`.
  decision:
    ask: What do you conclude at the 5% level?
    options:
      reject: {text: There is evidence that some days are busier., right: p < 0.05}
      keep: {text: There is too little evidence that the days differ., right: p >= 0.05}
      accepted_the_null:
        text: There is evidence that all the days are alike.
        say: A test can fail to find a difference, but cannot show that there is none.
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
check: The expected counts add to {{ sum(calls) }}, as the observed counts do.
