format: 1
title: From a product of probabilities to a summed loss
givens:
  q: {count: 4, from: 0.3, to: 0.95, step: 0.01, book: [0.9, 0.8, 0.6, 0.5]}
statement: >-
  A made-up data set has four independent examples. Given each input, a classifier gives the right label these
  probabilities: {{ q }}.
steps:
  likelihood:
    is: product(q)
    ask: Find the probability that it gives to all four right labels together.
    unit: proportion
    hint: For independent examples, the probabilities multiply.
    sanity: at_most(min(q))
  losses:
    is: -ln(q)
    ask: Find the loss on each example, $-\ln q$.
    unit: nats
    hint: Take ln of each probability, then flip the sign.
    sanity: at_least(0)
  loss:
    is: sum(losses)
    ask: Find the summed loss.
    unit: nats
    also: -ln(likelihood)
    hint: Add the four losses.
    sanity: at_least(0)
  why:
    ask: The parameters that make the product largest also make the summed loss smallest. Why?
    hint: What happens to $-\ln x$ as $x$ gets larger?
    options:
      always_falls:
        text: The summed loss is $-\ln$ of the product, and $-\ln x$ always falls as $x$ rises.
        right: true
      same_number:
        text: The product and the summed loss are the same number.
        say: Compare your own two answers.
      roughly:
        text: It is only roughly true, and it becomes exact only as the data set grows very large.
        say: It is exactly true, even for one example.
      add_to_one:
        text: The product and the summed loss add to 1.
        say: Try adding your own two answers.
mistakes:
  added_probabilities:
    likelihood: sum(q)
    say: You added the probabilities. For independent examples they multiply.
    spot: Getting all four right cannot be likelier than getting one right.
  log10_for_ln: {losses: -log10(q)}
  log2_for_ln: {losses: -log2(q)}
  dropped_minus: {losses: ln(q)}
  averaged:
    loss: mean(losses)
    say: You averaged the losses. The question asks for their sum.
    spot: A sum of positive numbers is larger than each of them.
check: Raising $e$ to minus {{ loss }} gives back the product, about {{ likelihood }}.
