format: 1
title: How fast k grows
uses: run
givens:
  k_low: {is: "run.k[4]"}
  k_high: {is: "run.k[5]"}
statement: >-
  In the run, it takes {{ k_low }} tokens to cover nine tenths of the probability at $T = 1.5$.
  At $T = 2$ it takes {{ k_high }}.
steps:
  times:
    is: k_high / k_low
    ask: How many times as large is $k$ at $T = 2$ as at $T = 1.5$?
    unit: times
    places: 2
    hint: Divide the larger count by the smaller.
    sanity: at_least(1)
  explain:
    ask: Say what this means in one or two sentences, for a reader who has never heard of $k$ or of softmax.
    rubric:
      - Explains the count in everyday words, as how many candidates it takes to cover 90% of the chances.
      - Gives the size of the change, and does not claim that the model knows or thinks more.
    model: >-
      A list of the likeliest next words that covers nine picks out of ten needs {{ k_low }} entries at the lower
      setting and {{ k_high }} at the higher one. A small turn of the dial makes the list about {{ times:0 }} times as long.
mistakes:
  divided_upside_down: {times: k_low / k_high}
  subtracted_for_ratio: {times: k_high - k_low}
  increase_for_ratio: {times: (k_high - k_low) / k_low}
  log_axis_read_as_linear:
    times: log10(k_high) / log10(k_low)
    say: You compared the heights on the logarithmic axis, not the counts themselves.
    spot: On that axis each equal step up multiplies the count. Take the counts from the table.
check: "{{ k_low }} times {{ times }} comes back to about {{ k_high }}."
