"""Finds the answers in a submitted notebook, without running it."""
