format: 1
title: Positions as rotations
givens:
  q: {one_of: [-3, -2, -1, 1, 2, 3, 4], distinct: 2}
  k: {one_of: [-3, -2, -1, 1, 2, 3, 4], distinct: 2}
  theta: {from: 0.1, to: 0.4, step: 0.05}
  n: {from: 1, to: 5}
  gap: {from: 2, to: 6}
  m: {is: n + gap}
require:
  - dot(q, k) != 0
  - q[2] * k[1] != q[1] * k[2]
  # A score near 0 would have too few figures at 2 decimals.
  - abs(dot(q, k) * cos(gap * theta) - (q[2] * k[1] - q[1] * k[2]) * sin(gap * theta)) >= 1
practice:
  q: {one_of: [-6, -5, -4, 5, 6]}
  theta: {from: 0.12, to: 0.38, step: 0.02}
statement: >-
  A rotary position embedding reads two entries of a vector as one complex number. At position $m$, it multiplies that
  number by $e^{im\theta}$. Here $\theta = {{ theta }}$. The query $q = {{ q[1] }} + {{ q[2] }}i$ is at position {{ m }},
  and the key $k = {{ k[1] }} + {{ k[2] }}i$ is at position {{ n }}. Once both are rotated, their score is the real part of
  the query times the conjugate of the key.
steps:
  plain:
    is: complex(q[1], q[2]) * conj(complex(k[1], k[2]))
    places: 0
    plain: true
    ask: Find $q\bar{k}$, before any rotation.
  angle: {is: (m - n) * theta, note: The query turns further than the key by this angle.}
  turn:
    is: polar(1, angle)
    places: 3
    ask: The two rotations multiply $q\bar{k}$ by one number. Find it.
    hint: The conjugate of $e^{in\theta}$ is $e^{-in\theta}$.
  score: {is: re(plain) * re(turn) - im(plain) * im(turn), places: 2, ask: Find the score.}
  shifted:
    ask: Both tokens move 10 places later. What happens to the score?
    options:
      same: {text: "It stays, as the gap between them is the same.", right: true}
      absolute_position:
        text: It changes, as both are turned further.
        say: Both turn by the same extra angle, so the angle between them stays.
      rotation_shrinks:
        text: It shrinks, as each turn shortens the two vectors.
        say: $e^{i\theta}$ has size 1, so a rotation changes no length.
mistakes:
  no_conjugate:
    plain: complex(q[1], q[2]) * complex(k[1], k[2])
    say: You multiplied by $k$. Its conjugate has the opposite imaginary part.
    spot: The real part of $q\bar{k}$ is the dot product of the two pairs.
  added_positions:
    angle: (m + n) * theta
    say: You added the two angles. The key is conjugated, so its angle is taken away.
    spot: Two tokens at the same position should score as if neither were rotated.
  in_degrees:
    turn: polar(1, radians(angle))
    say: Your calculator took the angle in degrees. It is in radians.
    spot: One radian is about a sixth of a turn.
  real_parts_only:
    score: re(plain) * re(turn)
    say: You multiplied the real parts only. The two imaginary parts give a real product too.
    spot: $i \times i = -1$.
