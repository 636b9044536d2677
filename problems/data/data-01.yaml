format: 1
title: Missing values
statement: >-
  Each row of `flights` is one of 2,000 flights that were scheduled to leave New York City in 2013.
  A flight that was cancelled or diverted has no arrival delay, `arr_delay`. Other columns have gaps too.
steps:
  gaps:
    python: flights.isna().sum()
    ask: Count the missing values in each column. Give a Series with an entry for every column, labelled by its name.
  arrived:
    python: flights.dropna(subset="arr_delay")
    ask: Make a DataFrame of the flights that have an arrival delay. Keep all the columns.
  lost:
    python: len(flights) - len(arrived)
    ask: How many rows did that leave out?
  share:
    is: lost / 2000
    unit: proportion
    ask: What proportion of the 2,000 flights is that?
mistakes:
  counted_present:
    gaps: flights.count()
    say: You counted the values that are there, not those that are missing.
    spot: Every flight has a month, so that column should have a count of 0.
  any_column: {arrived: flights.dropna()}
  filled_with_zero: {arrived: 'flights.fillna({"arr_delay": 0})'}
  counted_kept:
    lost: len(arrived)
    say: You counted the rows that were kept.
    spot: Few flights are cancelled, so this number should be small.
check: The rows that were left out are as many as the missing values in `arr_delay`.
