"""A list of numbers."""
