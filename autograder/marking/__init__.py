"""Marks answers against a key. Nothing here reads or writes a file."""
