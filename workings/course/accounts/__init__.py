"""Staff accounts, and students' personal links."""
