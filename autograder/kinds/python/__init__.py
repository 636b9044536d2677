"""A step in Python, whose value can be a table, an array, a text, a number or a container."""
