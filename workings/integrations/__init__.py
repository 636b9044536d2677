"""Connects a course to a platform through LTI, and to its students by email."""
