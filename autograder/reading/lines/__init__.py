"""Reads an answer of several lines: the working for an equation, an inequality or a simplification."""
