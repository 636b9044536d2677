"""Lays out a student's sheet, and writes it as a notebook."""
