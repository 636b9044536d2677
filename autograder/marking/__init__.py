"""A key and answers go in, and verdicts come out. Nothing here reads or writes a file."""
