"""Looks for signs that students have copied each other's answers."""
