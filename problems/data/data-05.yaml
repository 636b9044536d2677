format: 1
title: Speeds
statement: >-
  `distance` is in miles and `air_time` is in minutes. Use only the flights that have an air time.
steps:
  speeds:
    python: |
      timed = flights.dropna(subset="air_time")
      (60 * timed.distance / timed.air_time).to_numpy()
    order: true
    ask: Make a NumPy array of their speeds in miles an hour, in the order of the rows of `flights`.
  middle:
    python: np.median(speeds)
    ask: Find the median of those speeds.
  overall:
    python: 60 * flights.distance[flights.air_time.notna()].sum() / flights.air_time.sum()
    ask: Taken together, how many miles did those flights cover for each hour that they spent in the air?
mistakes:
  miles_a_minute:
    speeds: (flights.distance / flights.air_time).dropna().to_numpy()
    say: These speeds are in miles a minute.
    spot: An airliner covers hundreds of miles in an hour.
  any_column:
    speeds: |
      timed = flights.dropna()
      (60 * timed.distance / timed.air_time).to_numpy()
  mean_of_ratios:
    overall: np.mean(speeds)
    say: You took the mean of the speeds, so a short flight counts as much as a long one.
    spot: An overall rate is one total divided by another.
  unflown_miles:
    overall: 60 * flights.distance.sum() / flights.air_time.sum()
    say: Your total distance includes the flights that have no air time, and your total time does not.
    spot: '`sum` skips missing values in each column separately. Pick the rows first.'
check: Long flights are faster and spend longer in the air, so the overall speed is above the mean of the speeds.
