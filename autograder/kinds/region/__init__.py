"""The numbers at which a condition holds: an inequality, an interval, or a union of them."""
