format: 1
title: Two ways to report a fall
uses: run
givens:
  p_cold: {is: "run.top[1]", places: 3, measured: true}
  p_hot: {is: "run.top[5]", places: 3, measured: true}
statement: >-
  In the run, the top token has {{ p_cold }}% of the probability at $T = 0.25$, and {{ p_hot }}% at $T = 2$.
steps:
  points:
    is: p_cold - p_hot
    ask: By how many percentage points does it fall?
    unit: percentage points
    places: 3
    hint: Percentage points are the plain difference between two percentages.
    sanity: at_least(0), at_most(100)
  times:
    is: p_cold / p_hot
    ask: How many times as probable is it at $T = 0.25$ as at $T = 2$?
    unit: times
    places: 2
    hint: Divide the larger percentage by the smaller.
    sanity: at_least(1)
  explain:
    ask: Which of your two numbers would you put in a report, and why? Write the sentence that you would use.
    rubric:
      - Picks one number, or both, and gives a reason that fits what it measures.
      - The sentence keeps percentage points apart from "times" and from "percent", and names both temperatures.
    model: >-
      I would report the ratio, because it says how much rarer the token becomes, and give the two
      percentages so that readers can see the scale. "The top token is about {{ times:0 }} times as probable
      at T = 0.25 as at T = 2: it falls from {{ p_cold:1 }}% to {{ p_hot:1 }}%."
mistakes:
  relative_fall:
    points: 100 * (p_cold - p_hot) / p_cold
    say: You found the fall as a percentage of where it started. Percentage points are a plain difference.
    spot: Add your answer to the lower percentage. You should get the higher one.
  divided_upside_down: {times: p_hot / p_cold}
  increase_for_ratio: {times: (p_cold - p_hot) / p_hot}
  subtracted_for_ratio: {times: p_cold - p_hot}
check: >-
  {{ p_hot }} plus {{ points }} is {{ p_cold }}, and {{ p_hot }} times {{ times }} is about {{ p_cold:1 }}.
