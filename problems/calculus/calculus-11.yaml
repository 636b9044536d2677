format: 1
title: Principal components
givens:
  a: {from: 4, to: 20}
  d: {from: 2, to: 15}
  b: {one_of: [-6, -5, -4, -3, -2, 2, 3, 4, 5, 6]}
  C: {is: "[[a, b], [b, d]]"}
require: [a != d, a * d - b^2 > 4]
practice:
  b: {one_of: [-9, -8, -7, 7, 8, 9]}
statement: Two features have the covariance matrix $C = {{ C }}$.
steps:
  p:
    formula: (a - lam) * (d - lam) - b^2
    variables: [lam]
    form: expanded
    ask: Find $\det(C - \lambda I)$.
  spreads:
    set: eigenvalues(C)
    also: roots(p)
    places: 2
    ask: Find the eigenvalues of $C$.
    hint: They make that determinant 0.
    note: Find where that quadratic is 0.
  direction:
    ask: Give a vector along the first principal component, which is the direction of greatest variance.
    is: eigenvector(C, spreads[2])
    places: 2
    hint: Solve $(C - \lambda I)v = 0$ for the larger eigenvalue. Either row will do.
  kept:
    is: spreads[2] / sum(spreads)
    unit: proportion
    places: 3
    ask: What share of the total variance lies along it?
    sanity: at_least(0.5)
mistakes:
  added_the_corners:
    p: (a - lam) * (d - lam) + b^2
    say: You added the product of the other two corners. A determinant takes it away.
    spot: At $\lambda = 0$ your formula should give $\det C$.
  read_the_diagonal:
    spreads: "[a, d]"
    say: You gave the diagonal. That holds the eigenvalues only when the features are uncorrelated.
    spot: The eigenvalues multiply to $\det C$.
  least_variance:
    direction: eigenvector(C, spreads[1])
    say: That eigenvector belongs to the smaller eigenvalue, so it is the direction of least variance.
    spot: An eigenvalue of $C$ is the variance along its eigenvector.
check: The eigenvalues add to {{ a + d }}, the sum of the diagonal, and multiply to {{ a * d - b^2 }}, the determinant.
