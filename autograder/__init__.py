"""Reads a submission and gives each answer a verdict. Only `otter` knows of a course."""
