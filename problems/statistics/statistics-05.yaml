format: 1
title: Bags of flour
uses: normal
givens:
  mu: {from: 1004, to: 1030}
  sigma: {from: 6, to: 15}
  above: {from: 3, to: 30}
  limit: {is: mu + above}
  percent: {one_of: [2, 5, 10, 20]}
  score: {is: normal_inv(1 - percent / 100), places: 3}
require: [above > 0.4 * sigma, above < 2.2 * sigma, above != sigma]
practice:
  mu: {from: 1031, to: 1060}
  sigma: {step: 0.5}
statement: >-
  The masses of bags of flour are normally distributed, with mean {{ mu }} g and standard deviation {{ sigma }} g.
  For a standard normal $Z$, $P(Z > {{ score }}) = {{ percent / 100 }}$.
show:
  - graph: {Density: normal_pdf((Grams - mu) / sigma) / sigma}
    over: {Grams: [mu - 4 * sigma, mu + 4 * sigma]}
steps:
  z: {is: (limit - mu) / sigma, places: 2, ask: "Find the standard score of a bag of {{ limit }} g."}
  heavier:
    is: 1 - normal_cdf(z)
    unit: proportion
    ask: What proportion of bags are heavier than that?
    hint: The table gives the area to the left of a standard score.
    sanity: at_most(0.5)
  lightest:
    is: mu - score * sigma
    places: 1
    unit: g
    ask: Below what mass are the lightest {{ percent }}% of bags?
    hint: The curve is symmetric, so the lightest bags are as far below the mean as the heaviest are above it.
    sanity: at_most(mu)
  unusual:
    set: "mu + [-2, 2] * sigma"
    places: 0
    unit: g
    ask: Give every mass that is exactly two standard deviations from the mean.
mistakes:
  one_side_only:
    unusual: mu + 2 * sigma
    say: You gave only the mass above the mean. A distance can go either way.
    spot: The curve is symmetric.
  divided_by_variance:
    z: (limit - mu) / sigma^2
    say: You divided by the variance. A standard score counts standard deviations.
    spot: A bag of {{ mu + sigma }} g should score exactly 1.
  wrong_tail: {heavier: normal_cdf(z)}
  density_for_area:
    heavier: normal_pdf(z)
    say: You gave the height of the standard normal curve. A probability is an area under it.
    spot: At $z = 0$ your method should give 0.5.
  heaviest_for_lightest:
    lightest: mu + score * sigma
    say: You went above the mean, which marks off the heaviest bags.
    spot: The lightest bags lie below the mean, so their score is negative.
check: A bag of {{ limit }} g is above the mean, so fewer than half of the bags are heavier.
