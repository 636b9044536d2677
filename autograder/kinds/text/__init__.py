"""Prose, which only a person marks."""
