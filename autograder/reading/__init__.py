"""Reads answers as students type them."""
