"""One number. The other kinds that are made of numbers build on it."""
