format: 1
title: Formulas as Python functions

formulas:
  Standard error of a mean: $\dfrac{s}{\sqrt{n}}$, for a sample of size $n$ with standard deviation $s$.
  Pendulum: For small swings, the period is $2\pi\sqrt{L / g}$.
  Mean squared error: $L = \frac{1}{n} \lVert Xw - y \rVert^2$ for $n$ examples, with the gradient $\frac{2}{n} X^T (Xw - y)$.
