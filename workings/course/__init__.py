"""The rules of running a course."""
