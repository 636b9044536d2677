format: 1
title: Proportions and percentages
givens:
  proportion: {from: 0.02, to: 0.98, step: 0.000001, places: 6, book: 0.302188}
  percent: {from: 2, to: 98, step: 0.001, places: 3, book: 96.799}
statement: >-
  Formulas use proportions, which run from 0 to 1. Reports often use percentages, which run from 0 to 100.
steps:
  as_percent:
    is: proportion * 100
    ask: Write the proportion {{ proportion }} as a percentage.
    unit: percent
    places: 3
    hint: Per cent means "out of a hundred". A proportion of 0.5 is 50%.
    sanity: at_least(0), at_most(100)
  as_proportion:
    is: percent / 100
    ask: Write {{ percent }}% as a proportion.
    unit: proportion
    places: 5
    hint: Per cent means "out of a hundred". 50% is a proportion of 0.5.
mistakes:
  converted_backwards:
    as_percent: proportion / 100
    as_proportion: percent * 100
    say: You moved the decimal point the wrong way.
    spot: The percentage is always the larger of the two numbers, as with 50% and 0.5.
  moved_one_place:
    as_percent: proportion * 10
    as_proportion: percent / 10
    say: You moved the decimal point one place. A factor of 100 moves it two.
    spot: Try your method on 50% and 0.5.
check: Each percentage is 100 times its proportion, as 50% is 100 times 0.5.
