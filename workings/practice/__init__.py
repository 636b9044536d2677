"""Practice, in the terminal, a notebook or a page."""
