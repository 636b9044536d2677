"""Finds a right working, for the worked solution and to measure how far a student has got."""
