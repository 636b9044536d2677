title: Decay and cooling
givens:
  start: {from: 20, to: 95}
  half: {from: 3, to: 30}
  t: {from: 2, to: 40}
statement: A gap of {{ start }} degrees halves every {{ half }} minutes. Wait {{ t }} minutes.
steps:
  k: {is: ln(2) / half, ask: Find the decay constant.}
  left: {is: start * exp(-k * t), ask: Find the gap that is left., places: 2}
  halvings: {is: "log(start / 5, 2)", ask: How many halvings bring it to 5?}
mistakes:
  grew: {left: start * exp(k * t), say: You lost the minus sign.}
