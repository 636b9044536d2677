"""The mathematics: expressions, exact values, accepted ranges and worked steps."""
