format: 1
title: Functions of a table
statement: >-
  Write two functions that work on any table with the columns of `flights`. They will be called with other tables too.
steps:
  late_share:
    ask: >-
      Of the rows of `table` that have an `arr_delay`, return the proportion in which it is greater than `minutes`.
      Raise a `ValueError` if no row has one.
    function: late_share(table, minutes)
    points: 2
    python: |
      known = table.arr_delay.dropna()
      if known.empty:
          raise ValueError("no flight has an arrival delay")
      return (known > minutes).mean()
    cases:
      - late_share(flights, 0)
      - late_share(flights[flights.origin == "JFK"], 30.5)
      - {call: 'late_share(flights.dropna(subset="arr_delay"), -7.5)', hidden: true}
      - {call: 'late_share(flights[flights.arr_delay.isna()], 15)', raises: ValueError}
  busiest:
    ask: >-
      Return the `dest` that the most rows of `table` have, as a string. If several tie, return the one that comes first
      in the alphabet.
    function: busiest(table)
    points: 2
    python: table.dest.value_counts().sort_index().idxmax()
    cases:
      - busiest(flights)
      - {call: 'busiest(flights[flights.carrier == "B6"])', hidden: true}
      - busiest(flights.head(7).assign(dest=["SFO", "MIA", "BOS", "SFO", "BOS", "MIA", "ATL"]))
mistakes:
  missing_in_total:
    late_share: |
      if table.arr_delay.isna().all():
          raise ValueError
      return (table.arr_delay > minutes).mean()
    say: You divided by all the rows, even those that have no arrival delay.
    spot: A comparison with a missing value is false, not missing, so drop those rows first.
  limit_included:
    late_share: |
      known = table.arr_delay.dropna()
      if known.empty:
          raise ValueError
      return (known >= minutes).mean()
    say: You also counted the delays that equal `minutes`.
    spot: '"Greater than" is `>`.'
  tie_left_to_chance:
    busiest: table.dest.value_counts(sort=False).idxmax()
    say: In a tie, your function returns the destination that it met first, and not the first in the alphabet.
    spot: Try it on a small table in which two destinations tie.
check: Call each function on a table that is small enough to work out by hand.
