"""What formulas, equations and regions have in common."""
