format: 1
title: A cart and a hanging block
givens:
  cart: {from: 2.5, to: 9, step: 0.1}
  block: {from: 1.2, to: 4, step: 0.2}
require: cart > block
practice:
  cart: {from: 9.1, to: 14}
  block: {from: 1.3, to: 5.9}
statement: >-
  A cart of mass {{ cart }} kg rolls freely on a level table. A light string runs from it over a smooth pulley to a hanging
  block of mass {{ block }} kg. The tension is $T$ newtons, and both accelerate at $a$ m/s². Take $g = 9.81$ m/s².
steps:
  by_cart: {formula: cart * a, variables: [a], ask: Use Newton's second law on the cart to write $T$ in terms of $a$.}
  by_block:
    formula: block * 9.81 - block * a
    variables: [a]
    ask: Do the same for the block, with a number in place of $g$.
    hint: Two forces act on the block, and it accelerates downwards.
  gap: {formula: by_cart - by_block, variables: [a], note: "The string has one tension, so this difference is 0."}
  acceleration:
    is: roots(gap)[1]
    unit: m/s²
    figures: 3
    unit_required: true
    ask: Find the acceleration.
    note: Solve for $a$.
    sanity: at_most(9.81)
  tension:
    is: at(by_cart, acceleration)
    also: at(by_block, acceleration)
    unit: N
    figures: 3
    unit_required: true
    ask: Find the tension.
mistakes:
  weight_along_the_table:
    by_cart: cart * a + cart * 9.81
    say: You set the cart's weight against the string. It acts downwards, and the table balances it.
    spot: Use only the forces along the direction of motion.
  mass_for_weight: {by_block: block - block * a}
  upwards_for_the_block:
    by_block: block * 9.81 + block * a
    say: You took the block's acceleration to be upwards. As the cart goes forwards, the block goes down.
    spot: The larger force is the one in the direction of the acceleration.
  tension_equals_weight:
    by_block: block * 9.81
    say: You took the tension to be the block's weight. Then nothing would be left to accelerate the block.
    spot: However heavy the block, it cannot fall faster than $g$.
check: The tension is less than the block's weight of {{ block * 9.81:1 }} N, or the block would not speed up.
