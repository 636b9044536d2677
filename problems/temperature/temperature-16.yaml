format: 1
title: The ratio of the top two tokens
uses: run
givens:
  gap: {is: "run.scores[1] - run.scores[2]", places: 6, measured: true}
  T: {is: "run.T[1]"}
  p_first: {is: "run.top[1]", places: 3, measured: true}
  p_second: {is: "run.second[1]", places: 3, measured: true}
statement: >-
  In the run, the top token's score is {{ gap }} above the second token's.
  At $T = {{ T }}$ the table gives the two tokens {{ p_first }}% and {{ p_second }}%.
  Find how many times as probable the top token is as the second, in two ways.
steps:
  exponent: {is: gap / T, note: Divide the gap by the temperature.}
  predicted:
    is: exp(exponent)
    ask: Use the gap and the ratio form.
    unit: times
    places: 3
    hint: Divide the gap by the temperature, then use the $e^x$ key.
    sanity: at_least(1)
  direct:
    is: p_first / p_second
    ask: Use the two percentages.
    unit: times
    places: 3
    hint: Divide the top token's percentage by the second token's.
    sanity: at_least(1)
  why:
    ask: The two answers can differ in their last digits. Why?
    hint: How many digits of the second token's percentage do you really know?
    options:
      rounded_table:
        text: The table's percentages are rounded.
        right: true
      approximate_formula:
        text: The ratio form is only an approximation to softmax.
        say: The ratio form is exact. It is softmax with the total cancelled out.
      other_tokens:
        text: The ratio form leaves out the other tokens.
        say: The other tokens appear only in the total, and the total cancels in a ratio.
      sampling_noise:
        text: The model's random draws add a little noise.
        say: Nothing has been drawn yet. These probabilities are computed from the scores.
  explain:
    ask: Which of your two answers do you trust to more digits, and why?
    rubric:
      - Trusts the answer from the gap, because the gap is given to more digits.
      - Says that rounding the small percentage is what moves the other answer most.
    model: >-
      I trust the answer from the gap, which is given to six decimals. The second token's {{ p_second }}% is a small
      number rounded to three decimals, and dividing by it magnifies that rounding.
mistakes:
  skipped_temperature: {exponent: gap}
  multiplied_by_temperature: {exponent: gap * T}
  divided_after_exponentiating:
    predicted: exp(gap) / T
    say: You raised $e$ to the gap first and divided by $T$ afterwards. $T$ belongs inside the exponent.
    spot: Your two answers should nearly agree.
  skipped_exponential:
    predicted: exponent
    say: You divided the gap by $T$, but never raised $e$ to the result.
    spot: Your two answers should nearly agree.
  ten_for_e: {predicted: 10^exponent}
  divided_upside_down: {direct: p_second / p_first}
  subtracted_for_ratio: {direct: p_first - p_second}
check: The two routes give {{ predicted }} and {{ direct }}, which agree as closely as the rounded table allows.
