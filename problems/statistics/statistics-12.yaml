format: 1
title: Choosing a method
givens:
  centre: {from: 12, to: 60}
  pull: {from: 2, to: 9}
practice:
  centre: {from: 61, to: 99}
statement: >-
  A friend is planning three small studies, and asks you which analysis suits each.
  The friend also believes that a mean and a median are always about the same.
steps:
  methods:
    ask: Match each study to its analysis.
    match:
      Twenty people's pulses are taken before and after coffee.: paired
      Twenty people drink coffee and twenty others do not, and their pulses are compared.: two_sample
      Two hundred people say which drink they prefer, and whether they work nights.: chi_squared
    to:
      paired: A paired $t$ test
      two_sample: A two-sample $t$ test
      chi_squared: A chi-squared test
      regression: A regression line
    partial: true
  values:
    ask: Show your friend five numbers with a median of {{ centre }} and a mean of {{ centre + pull }}.
    example: median(answer) == centre and mean(answer) == centre + pull
    such_as: centre + [-2, -1, 0, 1, 2 + 5 * pull]
    hint: Fix the middle number first. Then choose the largest to make the total right.
mistakes:
  ignored_pairing:
    methods: [two_sample, two_sample, chi_squared]
    say: You treated the pulses before and after as two separate groups. They come from the same people.
    spot: If each value in one list belongs with one in the other, work with the differences.
  mean_and_median_swapped:
    values: mean(answer) == centre and median(answer) == centre + pull
    say: Your numbers have the mean and the median the other way round.
    spot: The median is the middle one when they are sorted.
