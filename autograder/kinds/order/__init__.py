"""Lines put in order."""
