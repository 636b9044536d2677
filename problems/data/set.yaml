format: 1
title: Data science with pandas

files:
  flights.csv: {rows: all-flights.csv, count: 2000}
setup: flights = pd.read_csv("flights.csv")

formulas:
  The table: >-
    `flights` is your own sample of 2,000 flights that were scheduled to leave New York City in 2013.
  When: '`month` and `day` give the date, and `hour` is the hour of the scheduled departure, from 0 to 23.'
  Where: '`carrier` is the airline, `origin` and `dest` are airports, and `distance` is in miles.'
  How long: '`dep_delay`, `arr_delay` and `air_time` are in minutes. A negative delay means early.'
  Weather: '`pressure` is the air pressure at the origin in that hour, in millibars.'
  Root mean squared error: $\text{RMSE} = \sqrt{\dfrac{1}{n} \sum (y - \hat{y})^2}$.

mistakes:
  any_column:
    say: You dropped every row that lacks anything, even if it is only the air pressure.
    spot: Count the rows before and after. Name the columns that matter with `subset`.
  filled_with_zero:
    say: You put 0 in place of the missing delays, so flights that never arrived count as exactly on time.
    spot: Ask what a missing value means before you fill it in.
  axes_swapped:
    say: You swapped $x$ and $y$.
    spot: What you predict is $y$, and what you predict it from is $x$.
