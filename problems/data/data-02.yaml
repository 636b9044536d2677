format: 1
title: Picking rows
givens:
  airport: {one_of: [EWR, JFK, LGA]}
  first: {from: 6, to: 10}
  last: {from: 14, to: 18}
  limit: {from: 5, to: 12}
statement: >-
  An analyst is studying the daytime flights from {{ airport }}. She calls any flight late if it arrived
  {{ limit }} or more minutes behind schedule.
steps:
  daytime:
    python: flights[(flights.origin == airport) & flights.hour.between(first, last)]
    ask: >-
      Make a DataFrame of the flights whose `origin` is {{ airport }} and whose `hour` is from {{ first }} to {{ last }},
      both included. Keep all the columns.
  longer:
    python: bool(daytime.distance.mean() > flights.distance.mean())
    ask: Is their mean `distance` greater than that of all your flights? Give `True` or `False`.
  late:
    python: (flights.arr_delay >= limit).sum()
    ask: Of all your flights, from any airport and at any hour, how many are known to have been late?
mistakes:
  or_for_and:
    daytime: flights[(flights.origin == airport) | flights.hour.between(first, last)]
    say: You kept the flights that meet either condition. They must meet both.
    spot: Look at the `origin` column of your result. In pandas, `&` means both and `|` means either.
  any_hour:
    daytime: flights[flights.origin == airport]
    say: You kept every hour. That happens if the two limits are joined with `|`, as every hour meets one of them.
    spot: Look at the least and the greatest `hour` in your result.
  last_hour_left_out:
    daytime: flights[(flights.origin == airport) & (flights.hour >= first) & (flights.hour < last)]
    say: You left out the last hour, which is included.
    spot: '`range` and `<` stop before their limit.'
  both_ends_left_out:
    daytime: flights[(flights.origin == airport) & (flights.hour > first) & (flights.hour < last)]
    say: You left out the first hour and the last, which are both included.
    spot: Look at the least and the greatest `hour` in your result.
  limit_left_out:
    late: (flights.arr_delay > limit).sum()
    say: You left out the flights that were exactly {{ limit }} minutes behind.
    spot: '"Or more" is `>=`.'
  missing_counted_late:
    late: (~(flights.arr_delay < limit)).sum()
    say: You counted every flight that was not on time, and so also those whose delay is missing.
    spot: A comparison with a missing value is false, so its opposite is true.
check: The rows that you picked have one origin, and their hours run from {{ first }} to {{ last }}.
