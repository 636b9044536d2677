format: 1
title: The nine-tenths count
givens:
  first: {shares: 5, step: 0.01, order: descending, book: [0.95, 0.03, 0.02]}
  second: {shares: 6, step: 0.01, order: descending, book: [0.5, 0.45, 0.05]}
# Only the second list lands exactly on 0.9, to show that reaching it is enough.
require:
  - any(cumsum(second) == 0.9)
  - all(cumsum(first) != 0.9)
statement: |-
  Here are two made-up distributions, each sorted with its most probable token first.

  - First list: {{ first }}
  - Second list: {{ second }}

  For each, find $k$: the fewest top tokens whose probabilities add to at least 0.9.
steps:
  totals_first:
    is: cumsum(first)
    ask: Write the running totals of the first list. You may stop once you reach 0.9.
    may_stop_at: k_first
    hint: Start with the first probability, then add one more at a time.
    sanity: rising, at_most(1)
  k_first:
    is: reaching(totals_first, 0.9)
    ask: What is $k$ for the first list?
    places: 0
    hint: Count the running totals up to the first one that is 0.9 or more.
    note: Count up to the first running total that is 0.9 or more.
    sanity: at_least(1), at_most(len(first))
  totals_second:
    is: cumsum(second)
    ask: Write the running totals of the second list. You may stop once you reach 0.9.
    may_stop_at: k_second
    hint: Start with the first probability, then add one more at a time.
    sanity: rising, at_most(1)
  k_second:
    is: reaching(totals_second, 0.9)
    ask: What is $k$ for the second list?
    places: 0
    hint: Count the running totals up to the first one that is 0.9 or more.
    note: Count in the same way. A total of exactly 0.9 is enough.
    sanity: at_least(1), at_most(len(second))
mistakes:
  stopped_short: {k_first: k_first - 1, k_second: k_second - 1}
  needed_to_pass:
    k_second: first(totals_second > 0.9)
    when: any(totals_second == 0.9)
    say: You went on until the total passed 0.9. "At least 0.9" includes 0.9 itself.
    spot: Drop your last token. If the rest still reach 0.9, you counted too many.
  sorted_upwards:
    totals_first: cumsum(reverse(first))
    totals_second: cumsum(reverse(second))
    say: You started from the least probable token. The count starts from the top.
    spot: Your first running total should be the largest probability in the list.
check: >-
  In the first list the top {{ k_first }} hold {{ totals_first[k_first] }}, and in the second the top
  {{ k_second }} hold {{ totals_second[k_second] }}. With one token fewer, each would fall short of 0.9.
