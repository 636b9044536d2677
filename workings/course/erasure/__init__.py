"""Erases one student from a course, work and names included."""
