format: 1
title: Why entropy and k grow so differently
uses: run
givens:
  H_low: {is: "run.H[3]", places: 3, measured: true}
  H_high: {is: "run.H[4]", places: 3, measured: true}
  k_low: {is: "run.k[3]"}
  k_high: {is: "run.k[4]"}
statement: >-
  In the run, going from $T = 1$ to $T = 1.5$ takes the entropy from {{ H_low }} to {{ H_high }} bits.
  It takes $k$ from {{ k_low }} to {{ k_high }} tokens.
steps:
  H_times:
    is: H_high / H_low
    ask: How many times as large does the entropy become?
    unit: times
    places: 2
    hint: Divide the new value by the old one.
    sanity: at_least(1)
  k_times:
    is: k_high / k_low
    ask: How many times as large does $k$ become?
    unit: times
    places: 2
    hint: Divide the new value by the old one.
    sanity: at_least(1)
  why:
    ask: Why are those two factors so far apart?
    hint: Compare the entropies of 8, 16 and 32 equally likely tokens.
    options:
      logarithmic:
        text: Entropy is a logarithm of the spread. Each doubling of the tokens in play adds only one bit.
        right: true
      k_is_smooth:
        text: $k$ is a smooth measure, so it follows the temperature more closely than entropy does.
        say: $k$ is a count. It moves in jumps, and it can stand still while the probabilities change.
      log_axis_read_as_linear:
        text: They are not really far apart. The two charts of the run climb by similar amounts.
        say: The chart of $k$ has a logarithmic axis, on which each equal step up multiplies the count.
      top_tokens_only:
        text: Entropy looks only at the top few tokens, and $k$ looks at them all.
        say: The entropy adds a term for every token in the vocabulary.
  explain:
    ask: Explain the difference in your own words. You must mention logarithms.
    rubric:
      - Says that k counts tokens, while entropy is on a logarithmic scale.
      - Links adding bits to multiplying the number of tokens, with an example or with these numbers.
    model: >-
      k counts tokens, but entropy behaves like the logarithm of a count: one more bit means about twice as many
      tokens in play. So a rise of {{ H_high - H_low:1 }} bits stands for doubling that many times, and a count
      such as k is multiplied many times over.
mistakes:
  divided_upside_down: {H_times: H_low / H_high, k_times: k_low / k_high}
  subtracted_for_ratio: {H_times: H_high - H_low, k_times: k_high - k_low}
  increase_for_ratio: {H_times: (H_high - H_low) / H_low, k_times: (k_high - k_low) / k_low}
  log_axis_read_as_linear:
    k_times: log10(k_high) / log10(k_low)
    say: You compared the heights on the logarithmic axis, not the counts themselves.
    spot: On that axis each equal step up multiplies the count. Take the counts from the table.
check: >-
  {{ H_low }} times {{ H_times }} is about {{ H_high:1 }}, and {{ k_low }} times {{ k_times }} is about {{ k_high }}.
