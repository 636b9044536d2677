"""Helps staff to mark written answers."""
