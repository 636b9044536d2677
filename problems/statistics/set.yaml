format: 1
title: Statistics

formulas:
  Sample variance: $s^2 = \dfrac{\sum (x - \bar{x})^2}{n - 1}$. The standard deviation $s$ is its square root.
  Quartiles: The medians of the lower and upper halves of the sorted data. IQR $= Q_3 - Q_1$.
  Standard score: $z = \dfrac{x - \mu}{\sigma}$.
  Binomial: $P(X = k) = \binom{n}{k} p^k (1 - p)^{n - k}$, with mean $np$ and variance $np(1 - p)$.
  Standard error: $\dfrac{s}{\sqrt{n}}$ for a mean, and $\sqrt{\dfrac{p(1 - p)}{n}}$ for a proportion.
  Least squares: slope $= \dfrac{S_{xy}}{S_{xx}}$, and the line passes through $(\bar{x}, \bar{y})$.
  Chi-squared: $\chi^2 = \sum \dfrac{(O - E)^2}{E}$, with one degree of freedom fewer than there are categories.
  Analysis of variance: >-
    For $N$ values in $k$ groups, $F$ is the mean square between groups, on $k - 1$ degrees of freedom,
    over the mean square within them, on $N - k$.

shared:
  normal:
    title: The standard normal table
    text: |
      Each entry is $\Phi(z)$, the area to the left of $z$. The row gives the first decimal of $z$, and the column gives
      the second. You may use a calculator's normal distribution instead.

      | $z$ | .00 | .01 | .02 | .03 | .04 | .05 | .06 | .07 | .08 | .09 |
      |--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|
      | 0.0 | .5000 | .5040 | .5080 | .5120 | .5160 | .5199 | .5239 | .5279 | .5319 | .5359 |
      | 0.1 | .5398 | .5438 | .5478 | .5517 | .5557 | .5596 | .5636 | .5675 | .5714 | .5753 |
      | 0.2 | .5793 | .5832 | .5871 | .5910 | .5948 | .5987 | .6026 | .6064 | .6103 | .6141 |
      | 0.3 | .6179 | .6217 | .6255 | .6293 | .6331 | .6368 | .6406 | .6443 | .6480 | .6517 |
      | 0.4 | .6554 | .6591 | .6628 | .6664 | .6700 | .6736 | .6772 | .6808 | .6844 | .6879 |
      | 0.5 | .6915 | .6950 | .6985 | .7019 | .7054 | .7088 | .7123 | .7157 | .7190 | .7224 |
      | 0.6 | .7257 | .7291 | .7324 | .7357 | .7389 | .7422 | .7454 | .7486 | .7517 | .7549 |
      | 0.7 | .7580 | .7611 | .7642 | .7673 | .7704 | .7734 | .7764 | .7794 | .7823 | .7852 |
      | 0.8 | .7881 | .7910 | .7939 | .7967 | .7995 | .8023 | .8051 | .8078 | .8106 | .8133 |
      | 0.9 | .8159 | .8186 | .8212 | .8238 | .8264 | .8289 | .8315 | .8340 | .8365 | .8389 |
      | 1.0 | .8413 | .8438 | .8461 | .8485 | .8508 | .8531 | .8554 | .8577 | .8599 | .8621 |
      | 1.1 | .8643 | .8665 | .8686 | .8708 | .8729 | .8749 | .8770 | .8790 | .8810 | .8830 |
      | 1.2 | .8849 | .8869 | .8888 | .8907 | .8925 | .8944 | .8962 | .8980 | .8997 | .9015 |
      | 1.3 | .9032 | .9049 | .9066 | .9082 | .9099 | .9115 | .9131 | .9147 | .9162 | .9177 |
      | 1.4 | .9192 | .9207 | .9222 | .9236 | .9251 | .9265 | .9279 | .9292 | .9306 | .9319 |
      | 1.5 | .9332 | .9345 | .9357 | .9370 | .9382 | .9394 | .9406 | .9418 | .9429 | .9441 |
      | 1.6 | .9452 | .9463 | .9474 | .9484 | .9495 | .9505 | .9515 | .9525 | .9535 | .9545 |
      | 1.7 | .9554 | .9564 | .9573 | .9582 | .9591 | .9599 | .9608 | .9616 | .9625 | .9633 |
      | 1.8 | .9641 | .9649 | .9656 | .9664 | .9671 | .9678 | .9686 | .9693 | .9699 | .9706 |
      | 1.9 | .9713 | .9719 | .9726 | .9732 | .9738 | .9744 | .9750 | .9756 | .9761 | .9767 |
      | 2.0 | .9772 | .9778 | .9783 | .9788 | .9793 | .9798 | .9803 | .9808 | .9812 | .9817 |
      | 2.1 | .9821 | .9826 | .9830 | .9834 | .9838 | .9842 | .9846 | .9850 | .9854 | .9857 |
      | 2.2 | .9861 | .9864 | .9868 | .9871 | .9875 | .9878 | .9881 | .9884 | .9887 | .9890 |
      | 2.3 | .9893 | .9896 | .9898 | .9901 | .9904 | .9906 | .9909 | .9911 | .9913 | .9916 |
      | 2.4 | .9918 | .9920 | .9922 | .9925 | .9927 | .9929 | .9931 | .9932 | .9934 | .9936 |
      | 2.5 | .9938 | .9940 | .9941 | .9943 | .9945 | .9946 | .9948 | .9949 | .9951 | .9952 |
      | 2.6 | .9953 | .9955 | .9956 | .9957 | .9959 | .9960 | .9961 | .9962 | .9963 | .9964 |

mistakes:
  left_as_variance:
    say: You did not take the square root, so this is a variance.
    spot: A standard deviation has the units of the data. A variance has their square.
  wrong_tail:
    say: You gave the area to the left. This question is about the area to the right.
    spot: Sketch the curve and shade what is asked. Is it more or less than half?
