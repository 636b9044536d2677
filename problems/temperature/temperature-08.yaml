format: 1
title: Change of base
givens:
  x: {from: 11, to: 999, book: 20}
require: x != 100 and log2(x) != round(log2(x))
practice:
  x: {step: 0.5}
statement: >-
  Many calculators have no $\log_2$ key. They do have `log`, which is $\log_{10}$.
  Use it to find $\log_2 {{ x }}$.
steps:
  log10_x:
    is: log10(x)
    ask: Find $\log_{10} {{ x }}$.
    hint: Use the key marked log, not the one marked ln.
    sanity: at_least(1), at_most(3)
  log10_2:
    is: log10(2)
    ask: Find $\log_{10} 2$.
    hint: Use the key marked log, not the one marked ln.
    sanity: at_least(0), at_most(1)
  log2_x:
    is: log10_x / log10_2
    ask: Use those two numbers to find $\log_2 {{ x }}$.
    hint: Look up change of base on the formula sheet.
    sanity: at_least(0)
mistakes:
  ln_for_log10:
    log10_x: ln(x)
    say: You pressed ln. This step asks for base 10.
    spot: Try your key on 100. The right key gives exactly 2.
  ln_for_log10_of_two:
    log10_2: ln(2)
    say: You pressed ln. This step asks for base 10.
    spot: Try your key on 100. The right key gives exactly 2.
  ln_for_log2:
    log2_x: ln(x)
    say: You gave the natural logarithm, ln. That is the wrong base, as base 2 is asked for.
    spot: Raise 2 to your answer. You should get {{ x }} back.
  log10_for_log2:
    log2_x: log10_x
    say: You stopped at the base-10 logarithm. That is the wrong base, as base 2 is asked for.
    spot: Raise 2 to your answer. You should get {{ x }} back.
  divided_upside_down: {log2_x: log10_2 / log10_x}
  subtracted_logs:
    log2_x: log10_x - log10_2
    say: You subtracted the two logarithms. Change of base divides them.
    spot: Raise 2 to your answer. You should get {{ x }} back.
  multiplied_logs:
    log2_x: log10_x * log10_2
    say: You multiplied the two logarithms. Change of base divides them.
    spot: Raise 2 to your answer. You should get {{ x }} back.
check: >-
  {{ x }} lies between $2^{ {{ floor(log2(x)) }} } = {{ 2^floor(log2(x)) }}$ and
  $2^{ {{ ceil(log2(x)) }} } = {{ 2^ceil(log2(x)) }}$, and {{ log2_x }} lies between those two powers.
