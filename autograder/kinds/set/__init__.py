"""Numbers in any order. The question does not say how many."""
