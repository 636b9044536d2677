format: 1
title: The exp key
givens:
  x: {distinct: 3, from: -2, to: 4, step: 0.1, order: descending, book: [2, 1, 0]}
statement: >-
  Softmax raises the number $e$, about 2.718, to a power. On a calculator the key is marked $e^x$ or `exp`.
  On a phone you may need to open the scientific view to see it.
steps:
  values:
    is: exp(x)
    ask: Work out $e^x$ for each of $x$ = {{ x }}.
    places: 6
    hint: Try the key on 1 first. It should give about 2.718.
    sanity: at_least(0), ranked_like(x)
mistakes:
  ten_for_e: {values: 10^x}
  multiplied_by_e: {values: e * x}
  flipped_exponent:
    values: exp(-x)
    say: You changed the sign of the exponent.
    spot: A positive $x$ gives more than 1, and a negative $x$ gives less than 1.
check: The ln key undoes $e^x$. Pressing it on each answer gives back about {{ x }}.
