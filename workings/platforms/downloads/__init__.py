"""Finds the submitted files in a platform's download."""
