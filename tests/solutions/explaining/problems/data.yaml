title: Describing data
givens:
  xs: {from: 1, to: 40, distinct: 7}
  ys: {from: 2, to: 9, step: 0.1, count: 7}
  many: {from: 10, to: 99, count: 16}
  cut: {from: 30, to: 70}
  trials: {from: 6, to: 12}
  chance: {from: 0.2, to: 0.6, step: 0.05}
statement: >-
  Seven plots had **{{ xs }}** plants, and gave {{ ys }} kg. Another farm's counts were {{ many }}.
  Each of {{ trials }} seeds sprouts with probability {{ chance }}.
steps:
  mid_value: {is: median(xs), ask: Find the median count.}
  spread_q: {is: "quartile(many, 3) - quartile(many, 1)", ask: Find the other farm's interquartile range.}
  sd_raw: {is: stdev(ys), ask: Find the standard deviation of the yields.}
  long_mean: {is: mean(many)}
  z_thing: {is: (cut - long_mean) / pstdev(many), ask: "Find the standard score of {{ cut }}."}
  tail_bit: {is: 1 - normal_cdf(z_thing), unit: proportion, ask: Find the area above it.}
  over_cut: {is: sum(many > cut), places: 0, ask: "How many counts are above {{ cut }}?"}
  r_value: {is: "correlation(xs, ys)", ask: Find the correlation.}
  b_one: {is: "slope(xs, ys)", ask: Find the slope.}
  b_zero: {is: "intercept(xs, ys)", ask: Find the intercept.}
  cov_xy: {is: "covariance(xs, ys)", ask: Find the covariance.}
  p_hat: {is: chance * trials / 7}
  crit_t: {is: "t_inv(0.975, len(ys) - 1) * sd_raw / sqrt(len(ys)) + p_hat", ask: Find the margin.}
  few_ok: {is: "binomial_cdf(2, trials, chance)", unit: proportion, ask: Find the chance of at most two.}
  rare_ok: {is: "poisson_cdf(2, chance * trials)", ask: Approximate it.}
  wide_range: {is: max(xs) - min(xs), ask: Find the range.}
  soft_p: {is: "softmax(head(ys, 3) / 4)", ask: Turn the first three yields into weights.}
  h_bits: {is: entropy(soft_p), ask: Find their entropy.}
  df_count: {is: 6, places: 0, ask: "How many degrees of freedom are there?"}
  p_value: {is: "2 * (1 - t_cdf(abs(r_value), 6))", ask: Find the p-value.}
  which_one:
    ask: Is it significant?
    options:
      it_is: {text: Significant at that level, right: p_value < 0.05}
      is_not: {text: Too weak to tell, right: p_value >= 0.05}
