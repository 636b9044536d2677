format: 1
title: States multiply, entropy adds
givens:
  W1: {from: 20, to: 200, book: 36}
  W2: {from: 3, to: 19, book: 8}
  k_B: {is: 1.380649e-23}
practice:
  W1: {from: 201, to: 400}
  W2: {from: 20, to: 60}
statement: >-
  One made-up system can be in any of {{ W1 }} equally likely states. A second, independent of the first, can be in
  any of {{ W2 }}. Boltzmann's constant is $k_B$ = {{ k_B }} J/K. You can write a small number like `1.234e-23`.
steps:
  W:
    is: W1 * W2
    ask: How many states do the two systems have together?
    places: 0
    hint: Each state of the first can go with each state of the second.
    sanity: at_least(W1)
  logs: {is: "ln([W1, W2])", note: Take the natural logarithm of each system's count.}
  S1:
    is: k_B * logs[1]
    ask: Find the entropy of the first system.
    unit: J/K
    figures: 4
    hint: Take ln of the number of states, then multiply by Boltzmann's constant.
    sanity: at_least(0)
  S2:
    is: k_B * logs[2]
    ask: Find the entropy of the second.
    unit: J/K
    figures: 4
    hint: Take ln of the number of states, then multiply by Boltzmann's constant.
    sanity: at_least(0)
  log_W: {is: ln(W), note: Take the natural logarithm of the joint count.}
  S:
    is: k_B * log_W
    ask: Find the entropy of the two together.
    unit: J/K
    figures: 4
    also: S1 + S2
    hint: Use the number of states of the two together.
    sanity: at_least(0)
mistakes:
  added_states:
    W: W1 + W2
    say: You added the numbers of states. They multiply.
    spot: Think of two dice. Together they can fall in 36 ways, not 12.
  log10_for_ln: {logs: "log10([W1, W2])", log_W: log10(W)}
  skipped_logarithm:
    logs: [W1, W2]
    log_W: W
    say: You multiplied the constant by the number of states, without taking its logarithm.
    spot: The entropy of the two together should be the sum of their own entropies.
  multiplied_entropies:
    S: S1 * S2
    say: You multiplied the entropies. The states multiply, so the entropies add.
    spot: Two systems together cannot have less entropy than one of them.
check: Adding {{ S1 }} and {{ S2 }} gives about {{ S }} again. The logarithm has turned a product into a sum.
