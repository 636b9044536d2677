format: 1
title: Entropy, loss and classification

formulas:
  Logarithms: ln is the natural logarithm, with base $e$. It measures in nats, and $\log_2$ measures in bits.
  Boltzmann's entropy: $S = k_B \ln W$ for a system with $W$ equally likely states.
  Surprise: $-\ln p$ for an event with probability $p$.
  Entropy: $H = -\sum_i p_i \ln p_i$. A probability of 0 adds nothing.
  Softmax: $p_i = \dfrac{e^{z_i}}{\sum_j e^{z_j}}$ for scores $z$. With a temperature, divide the scores by $T$ first.
  Cross-entropy: $-\sum_i p_i \ln q_i$ for a target $p$ and a prediction $q$.
  Loss from scores: $\ln\left(\sum_j e^{z_j}\right) - z_c$, where $c$ is the right class.
  Gradient of the loss: The predicted probability minus the target, for each score.
  Descent step: New score = old score − learning rate × gradient.

mistakes:
  log10_for_ln:
    say: You used the base-10 logarithm. This needs the natural one, ln.
    spot: Try your key on 10. The ln key gives about 2.303.
  log2_for_ln:
    say: You used the base-2 logarithm, which gives bits. This needs ln.
    spot: Try your method on 2. The ln key gives about 0.693.
  dropped_minus:
    say: You left out the minus sign in front of the logarithm.
    spot: The logarithm of a probability is negative, but a surprise, a loss or an entropy never is.
  not_renormalised:
    say: You did not divide by the total.
    spot: Add up your answers. Probabilities add to 1.
  skipped_exponential:
    say: You went on with the scores themselves, and never raised $e$ to them.
    spot: After the $e^x$ step every number is positive, and a score of 0 has become 1.
  target_minus_prediction:
    say: You subtracted the wrong way round. The gradient is the prediction minus the target.
    spot: The right class is never given enough probability, so its gradient is negative.
