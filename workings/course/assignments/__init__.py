"""Making an assignment, and giving out its sheets."""
