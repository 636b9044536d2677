format: 1
title: Max and arg max
givens:
  scores: {distinct: 4, from: -1, to: 3, step: 0.1, book: [0.5, 2.5, 1, -1]}
  T: {one_of: [[0.5, 2], [0.4, 2.5], [0.8, 4], [0.5, 1.25]], book: [0.5, 2]}
require: max(scores) != round(max(scores))
statement: A made-up model gives tokens 1, 2, 3 and 4 the scores {{ scores }}.
steps:
  largest:
    is: max(scores)
    ask: What is the max of the scores?
    hint: The max is a score.
    note: The max is the largest value.
  prediction:
    is: argmax(scores)
    ask: What is the arg max, which is the model's prediction?
    places: 0
    hint: The arg max is a position, counted from 1.
    note: The arg max is the position of that value.
    sanity: at_least(1), at_most(4)
  cold: {is: "exp(scores / T[1])", note: "Divide the scores by {{ T[1] }}, and raise $e$ to each result."}
  hot: {is: "exp(scores / T[2])", note: "Do the same with {{ T[2] }}."}
  totals: {is: "[sum(cold), sum(hot)]", note: Add up each list.}
  top:
    is: "[max(cold), max(hot)] / totals"
    ask: Turn the scores into probabilities with softmax. Give the largest one at $T = {{ T[1] }}$, and then at $T = {{ T[2] }}$.
    unit: proportion
    hint: Work out softmax at each temperature, and keep the largest entry.
    sanity: at_least(0.25)
  greedy:
    is: "[prediction, prediction]"
    ask: Which token does greedy decoding pick at $T = {{ T[1] }}$, and which at $T = {{ T[2] }}$?
    places: 0
    hint: Greedy decoding takes the position of the largest probability.
    note: No temperature changes the ranking, so both picks are the arg max of the scores.
    sanity: at_least(1), at_most(4)
mistakes:
  position_for_value:
    largest: argmax(scores)
    say: You gave the position of the largest score. The max is the score itself.
    spot: The max should be one of the numbers in the list.
  counted_from_zero:
    prediction: argmax(scores) - 1
    say: You seem to have counted positions from 0. These tokens are numbered from 1.
    spot: Look up the score of the token that you named.
  skipped_temperature:
    cold: exp(scores)
    hot: exp(scores)
    say: You left out the temperatures.
    spot: The two largest probabilities should differ.
  changed_ranking:
    greedy: "[prediction, argmin(scores)]"
    say: You let the high temperature turn the ranking over.
    spot: A temperature narrows or widens the gaps, but never reverses one.
check: The largest probability falls from {{ top[1] }} to {{ top[2] }}, but token {{ prediction }} holds it both times.
picture:
  title: The max changes, and the arg max does not
  entry: token
  bars: {"T = {{ T[1] }}": "cold / totals[1]", "T = {{ T[2] }}": "hot / totals[2]"}
