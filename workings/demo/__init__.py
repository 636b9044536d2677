"""The demo: a course with a simulated class."""
