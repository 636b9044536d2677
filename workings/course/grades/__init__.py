"""From stored results and people's decisions to a grade."""
