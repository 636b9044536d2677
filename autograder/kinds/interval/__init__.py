"""A confidence interval: two rounded ends."""
