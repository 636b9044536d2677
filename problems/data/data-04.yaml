format: 1
title: Joining two tables
files: [airports.csv]
setup: airports = pd.read_csv("airports.csv")
statement: >-
  `airports` has one row for each airport: its code `dest`, its `name`, and its altitude `alt` in feet.
  A few of the destinations in `flights` are not in it.
steps:
  joined:
    python: flights.merge(airports, on="dest", how="left")
    ask: >-
      Make a DataFrame with one row for each of your flights. It has all the columns of `flights`, and also the `name`
      and `alt` of the destination. Leave those two missing where the airport is not listed.
    points: 2
  unlisted:
    python: (~flights.dest.isin(airports.dest)).sum()
    ask: How many of your flights were bound for an airport that is not listed?
  served:
    python: airports[airports.dest.isin(flights.dest)]
    ask: >-
      Make a DataFrame of the rows of `airports` that are the destination of at least one of your flights.
      Each airport appears once, with its three columns.
mistakes:
  inner_join:
    joined: flights.merge(airports, on="dest")
    say: Your join dropped the flights whose airport is not listed. By default, `merge` keeps only the rows that match.
    spot: Count the rows before and after every join.
  outer_join:
    joined: flights.merge(airports, on="dest", how="outer")
    say: Your join added a row for each airport that none of your flights went to.
    spot: Count the rows before and after every join.
  counted_airports:
    unlisted: flights.dest[~flights.dest.isin(airports.dest)].nunique()
    say: You counted the airports that are not listed, and not the flights to them.
    spot: Say what one row stands for before you count rows.
  repeated_rows:
    served: airports.merge(flights[["dest"]], on="dest")
    say: Your join repeated each airport once for every flight to it.
    spot: The result cannot have more rows than `airports` has.
check: The joined table still has 2,000 rows, and it lacks a name once for each flight to an unlisted airport.
