"""A function that is tried on the author's calls, against a model in Python."""
