format: 1
title: Quartiles and outliers
givens:
  usual: {mean: 32, sd: 5, places: 0, distinct: 8, from: 22, to: 44}
  quick: {from: 12, to: 18}
  slow: {from: 56, to: 75}
  bus: {is: "join(head(usual, 3), slow, at(usual, [4, 5, 6]), quick, at(usual, [7, 8]))"}
  unsteadiness: {one_of: [2, 3, 12, 14]}
  train: {mean: 41, sd: unsteadiness, places: 0, count: 30, from: 15, to: 70}
require: abs(quartile(train, 3) - quartile(train, 1) - quartile(bus, 3) + quartile(bus, 1)) >= 4
statement: >-
  A commuter timed ten journeys by bus, which are in the table, and thirty by train, which are in the box plot.
  Call a time an outlier if it is more than 1.5 IQR beyond the nearer quartile.
show:
  - {table: {Bus time in minutes: bus}, across: true}
  - {box: {Train: train}, axis: Minutes}
steps:
  middle:
    is: median(bus)
    ask: Find the median time by bus.
    unit: minutes
    hint: Sort the times first.
  quartiles:
    is: "[quartile(bus, 1), quartile(bus, 3)]"
    ask: Find the lower and the upper quartile of the times by bus.
    unit: minutes
    hint: Each is the middle one of five sorted times.
  iqr: {is: "quartiles[2] - quartiles[1]", ask: Find the interquartile range (IQR) of the times by bus., unit: minutes, sanity: at_least(0)}
  fences:
    is: "quartiles + [-1.5, 1.5] * iqr"
    ask: Below what time, and above what time, is a journey by bus an outlier?
    unit: minutes
  steadier:
    ask: Judged by the interquartile range, which way of travelling is steadier?
    hint: The train's interquartile range is the length of its box.
    note: >-
      The train's box runs from {{ quartile(train, 1) }} to {{ quartile(train, 3) }} minutes, so its IQR is
      {{ quartile(train, 3) - quartile(train, 1) }} minutes. The bus's is {{ iqr }}.
    options:
      by_bus:
        text: The bus, as its middle half is narrower.
        right: iqr < quartile(train, 3) - quartile(train, 1)
      by_train:
        text: The train, as its middle half is narrower.
        right: iqr > quartile(train, 3) - quartile(train, 1)
      longer_box_holds_more:
        text: The one whose middle half is wider, as that holds more.
        say: The middle half always holds half of the times. If it is wider, those times are more spread out.
mistakes:
  did_not_sort:
    middle: (bus[5] + bus[6]) / 2
    say: You took the middle of the list as it is printed. Sort it first.
    spot: As many times should lie below the median as above it.
  range_for_iqr:
    iqr: max(bus) - min(bus)
    say: You gave the whole range. The IQR spans only the middle half.
    spot: Changing the slowest journey should not change the IQR.
  fences_from_median:
    fences: "middle + [-1.5, 1.5] * iqr"
    say: You measured 1.5 IQR from the median. Measure it outwards from each quartile.
    spot: The two fences are 4 IQR apart.
check: Five of the ten times lie below the median, and the median lies between the two quartiles.
