format: 1
title: How many tokens are in play?
givens:
  run: {rows: scores.csv, columns: [prompt, vocabulary, entropy_at_1, entropy_at_2]}
  length: {from: 20, to: 90}
require: run.entropy_at_1 > 2.5
practice:
  run: {rows: practice.csv}
statement: >-
  After the prompt “{{ run.prompt }}”, the entropy of the next token from the language model SmolLM2-135M-Instruct was
  measured at two temperatures. The model has {{ run.vocabulary }} tokens.
show:
  - table: {$T$: [1, 2], Entropy in bits: [run.entropy_at_1, run.entropy_at_2]}
steps:
  perplexity:
    is: 2^run.entropy_at_1
    figures: 3
    ask: How many equally likely tokens would have the entropy measured at $T = 1$? It need not be a whole number.
    sanity: at_least(1), at_most(run.vocabulary)
  rise: {is: run.entropy_at_2 - run.entropy_at_1, note: Each extra bit doubles that number.}
  growth:
    is: 2^rise
    figures: 3
    ask: By what factor does that number grow from $T = 1$ to $T = 2$?
    sanity: at_least(1)
  bits:
    is: length * run.entropy_at_1
    ask: If {{ length }} tokens in a row were each as uncertain as this one at $T = 1$, what entropy would they have in all?
    unit: bits
    places: 1
mistakes:
  e_for_two:
    perplexity: exp(run.entropy_at_1)
    say: You raised $e$ to the entropy. That is for nats, and these are bits.
    spot: One bit should give exactly two tokens.
  ratio_of_entropies:
    growth: run.entropy_at_2 / run.entropy_at_1
    say: You divided the entropies. The number of tokens doubles with each extra bit.
    spot: Work out both numbers of tokens, and divide those.
  multiplied_perplexity:
    bits: length * perplexity
    say: You multiplied the number of tokens by the length. It is entropies that add.
    spot: Two tosses of a coin have 2 bits, and three have 3.
check: Taking $\log_2$ of {{ perplexity }} gives back about {{ run.entropy_at_1 }} bits.
