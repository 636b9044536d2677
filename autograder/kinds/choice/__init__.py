"""One option out of several."""
