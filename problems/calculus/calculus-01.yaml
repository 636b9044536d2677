format: 1
title: The loss of a one-weight model
givens:
  x: {from: 2, to: 7, distinct: 2, order: ascending}
  y: {from: 3, to: 15, distinct: 2, order: ascending}
  start: {one_of: [-2, -1, 3, 4, 5]}
require: x[1] * y[2] != x[2] * y[1]
practice:
  y: {from: 16, to: 24}
statement: >-
  A model predicts $wx$ from the input $x$. It is trained on the points $({{ x[1] }}, {{ y[1] }})$ and
  $({{ x[2] }}, {{ y[2] }})$, so its loss is $L(w) = ({{ x[1] }}w - {{ y[1] }})^2 + ({{ x[2] }}w - {{ y[2] }})^2$.
steps:
  L:
    formula: dot(x, x) * w^2 - 2 * dot(x, y) * w + dot(y, y)
    variables: [w]
    form: expanded
    ask: Multiply out $L(w)$.
    hint: $(a - b)^2$ has three terms.
  dL: {formula: derivative(L), variables: [w], ask: Find $L'(w)$.}
  gradient: {is: "at(dL, start)", places: 0, ask: "Find the slope of the loss at $w = {{ start }}$."}
  best:
    is: roots(dL)[1]
    places: 3
    ask: Which $w$ gives the lowest loss?
    hint: At the bottom of the curve, the slope is 0.
    note: Solve $L'(w) = 0$.
mistakes:
  squared_each_term:
    L: dot(x, x) * w^2 + dot(y, y)
    say: You squared each term in a bracket on its own. That loses the cross term.
    spot: Put $w = 1$ into the brackets and into your answer. They should agree.
  cross_term_once:
    L: dot(x, x) * w^2 - dot(x, y) * w + dot(y, y)
    say: You counted each cross term once. In $(a - b)(a - b)$ it turns up twice.
    spot: Put $w = 1$ into the brackets and into your answer. They should agree.
  no_inner_derivative:
    dL: 2 * (x[1] * w - y[1]) + 2 * (x[2] * w - y[2])
  loss_for_slope:
    gradient: at(L, start)
    say: You gave the loss there, which is the height of the curve. Its slope comes from $L'$.
    spot: A sum of squares is never negative, but its slope can be.
  averaged_ratios:
    best: mean(y / x)
    say: You averaged the weights that fit each point alone. The point with the larger input pulls harder than that.
    spot: Put your weight into $L'(w)$. It should give 0.
check: The best weight lies between {{ min(y / x):2 }} and {{ max(y / x):2 }}, which each fit one point exactly.
