"""A Python function. The steps that lead to the one that it returns are the reference."""
