format: 1
title: Heat in a cup and on the table
givens:
  cup: {from: 0.7, to: 0.95, step: 0.005, book: 0.9}
  patches: {from: 2, to: 24, book: 3}
practice:
  cup: {step: 0.001}
  patches: {from: 25, to: 80}
statement: >-
  A hot cup stands on a table. In this made-up model a packet of heat can be in the cup, or in one of
  {{ patches }} patches of the table. Early on, it is in the cup with probability {{ cup }}, and otherwise in the
  patch under the cup. At equilibrium, the cup and every patch are equally likely.
steps:
  early: {is: "[cup, 1 - cup]", note: "Early on, only two places have any probability."}
  logs: {is: log2(early), note: Take $\log_2$ of each.}
  products: {is: early * logs, note: Multiply each logarithm by its probability.}
  early_bits:
    is: -sum(products)
    ask: Find the entropy early on, in bits.
    unit: bits
    hint: Only two places have any probability. Use $\log_2$.
    sanity: at_least(0), at_most(1)
  nats_per_bit: {is: ln(2), note: One bit is $\ln 2$ nats.}
  early_nats:
    is: early_bits * nats_per_bit
    ask: Give the same entropy in nats.
    unit: nats
    hint: One bit is $\ln 2$ nats.
    sanity: at_least(0), at_most(ln(2))
  places: {is: patches + 1, note: "Count the places: the patches, and the cup."}
  late_bits:
    is: log2(places)
    ask: Find the entropy at equilibrium, in bits.
    unit: bits
    hint: Count all the places, then use the entropy of equally likely outcomes.
    sanity: at_least(0)
  late_nats:
    is: late_bits * nats_per_bit
    ask: Give the same entropy in nats.
    unit: nats
    hint: One bit is $\ln 2$ nats.
    sanity: at_least(0)
mistakes:
  ln_for_log2:
    logs: ln(early)
    late_bits: ln(places)
    say: You used ln, which gives nats. Bits need $\log_2$.
    spot: Two equally likely places should give exactly 1 bit.
  log10_for_log2:
    logs: log10(early)
    late_bits: log10(places)
    say: You used the base-10 logarithm. Bits need $\log_2$.
    spot: Two equally likely places should give exactly 1 bit.
  dropped_minus: {early_bits: sum(products)}
  converted_backwards:
    nats_per_bit: 1 / ln(2)
    say: You divided by $\ln 2$. From bits to nats you multiply by it.
    spot: A nat is larger than a bit, so the same entropy is fewer nats than bits.
  forgot_the_cup:
    places: patches
    say: You counted the patches, but left out the cup.
    spot: List the places where the heat can be before you count them.
check: The entropy rises from {{ early_bits }} to {{ late_bits }} bits. Heat that spreads out is harder to locate.
