"""A figure that is drawn in Python."""
