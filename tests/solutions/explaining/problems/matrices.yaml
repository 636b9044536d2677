title: Matrices and complex numbers
givens:
  M: {from: -4, to: 6, shape: [2, 2]}
  N: {from: -3, to: 4, shape: [3, 3]}
  rhs: {from: 1, to: 9, count: 2}
  re_part: {one_of: [-3, -2, 2, 5]}
  im_part: {from: 1, to: 7}
  turn_deg: {from: 10, to: 80}
require: [det(M) != 0, det(N) != 0]
statement: |
  Let $M = {{ M }}$, $N = {{ N }}$, $b = ({{ rhs }})$ and $z = {{ re_part }} + {{ im_part }}i$.

  - The angle is {{ turn_deg }} degrees.
steps:
  m_inv: {is: inverse(M), ask: Invert $M$.}
  n_inv: {is: inverse(N), ask: Invert $N$.}
  the_x: {is: "solve(M, rhs)", ask: Solve $Mx = b$.}
  eig_vals: {is: eigenvalues(M @ transpose(M)), ask: Find the eigenvalues of $MM^T$.}
  n_rank: {is: rank(N), places: 0, ask: Find the rank of $N$.}
  z_num: {is: "complex(re_part, im_part)"}
  z_quot: {is: "z_num / complex(3, sqrt(2))", ask: 'Divide $z$ by $3 + i\sqrt{2}$.'}
  z_turn: {is: "z_quot * polar(2, radians(turn_deg))", ask: Double that and turn it by the angle.}
  z_arg: {is: degrees(arg(z_turn)), ask: Find its argument.}
  z_size: {is: abs(z_turn + 1), ask: Find its distance from $-1$.}
  big_one: {is: im_part * 12345.678 * pi, figures: 3, ask: Find the circumference.}
  photon: {is: planck_constant * speed_of_light / (big_one * 1e-12), figures: 3, ask: Find the energy.}
  nearly_one: {is: "tanh(30 * im_part) + sin(radians(30))", ask: Find the level.}
  one_case: {is: "big_one / 7 if z_size > 2 else big_one / 3", ask: Share it out.}
