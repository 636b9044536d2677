"""Names the mistake that a wrong answer came from."""
