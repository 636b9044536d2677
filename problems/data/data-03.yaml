format: 1
title: Groups
statement: Compare the three airports in `origin`, and then the airlines in `carrier`.
steps:
  scheduled:
    python: flights.groupby("origin").size()
    ask: Count the flights from each origin, whether or not they arrived. Give a Series labelled by origin.
  delays:
    python: flights.groupby("origin").arr_delay.mean()
    ask: Find the mean `arr_delay` for each origin, over the flights that have one. Give a Series labelled by origin.
  worst:
    python: delays.idxmax()
    ask: Which origin has the greatest mean delay? Give its code, as a string.
  distances:
    python: flights.groupby("carrier").distance.mean()
    ask: Find the mean `distance` of each carrier's flights, whether or not they arrived. Give a Series labelled by carrier.
  overall:
    python: flights.distance.mean()
    ask: Find the mean distance of all your flights.
mistakes:
  count_for_size:
    scheduled: flights.groupby("origin").arr_delay.count()
    say: You counted only the flights that have an arrival delay. `count` skips missing values, and `size` does not.
    spot: The three counts should add to 2,000.
  filled_with_zero: {delays: 'flights.arr_delay.fillna(0).groupby(flights.origin).mean()'}
  any_column: {delays: 'flights.dropna().groupby("origin").arr_delay.mean()'}
  least_for_greatest:
    worst: delays.idxmin()
    say: That origin has the least mean delay.
    spot: '`sort_values` puts the least first.'
  mean_of_means:
    overall: distances.mean()
    say: You took the mean of the carriers' means, so a carrier with five flights counts as much as one with hundreds.
    spot: A mean of means is the overall mean only if it is weighted by the sizes of the groups.
check: The counts add to 2,000, and the overall mean lies between the least and the greatest of the carriers' means.
