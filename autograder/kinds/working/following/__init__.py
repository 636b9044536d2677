"""Follows a student's working from line to line, and finds the lines that are at fault."""
