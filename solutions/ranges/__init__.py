"""The range of answers that honest rounding can reach."""
