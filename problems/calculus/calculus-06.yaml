format: 1
title: A density for a model's confidence
givens:
  a: {from: 2, to: 12}
  n: {from: 2, to: 5}
  b: {from: 2, to: 9}
  cut: {from: 0.55, to: 0.9, step: 0.05}
practice:
  a: {from: 13, to: 24}
statement: >-
  A classifier's confidence $x$ lies between 0 and 1. Its density is $g(x) / Z$, where $g(x) = {{= a * x^n + b * x }}$
  and $Z$ makes the total probability 1.
show:
  - {graph: {g(x): a * x^n + b * x}, over: {x: [0, 1]}}
steps:
  G:
    formula: a * x^(n + 1) / (n + 1) + b * x^2 / 2
    variables: [x]
    up_to: constant
    ask: Find $\int g(x)\,dx$.
    hint: Differentiate your answer. You should get $g$ back.
  Z: {is: "at(G, 1) - at(G, 0)", ask: Find $Z$., places: 3, sanity: at_least(0)}
  area: {is: "at(G, 1) - at(G, cut)", note: "Find the area under $g$ from {{ cut }} to 1."}
  sure: {is: area / Z, unit: proportion, places: 3, ask: "Find the probability that the confidence is above {{ cut }}."}
mistakes:
  differentiated:
    G: a * n * x^(n - 1) + b
    say: You differentiated. Integrating raises each power.
    spot: Differentiate your answer. You should get $g$ back.
  did_not_divide:
    G: a * x^(n + 1) + b * x^2
    say: You raised each power, but did not divide by the new power.
    spot: Differentiate your answer. You should get $g$ back.
  area_below:
    area: at(G, cut) - at(G, 0)
    say: You found the area to the left of {{ cut }}. The question is about the right.
    spot: Shade what is asked on the graph.
  not_normalised:
    sure: area
    say: You gave an area under $g$. Divide by $Z$ to make it a probability.
    spot: From 0 to 1, your method should give exactly 1.
check: The density rises, so the probability above {{ cut }} must be more than {{ 1 - cut }}, which a flat density would give.
