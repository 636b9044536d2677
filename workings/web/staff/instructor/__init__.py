"""The pages that only instructors use."""
