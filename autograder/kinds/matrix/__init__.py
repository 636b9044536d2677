"""A matrix."""
