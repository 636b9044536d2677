"""Working, line by line: an equation or an inequality that is solved, or an expression that is simplified."""
