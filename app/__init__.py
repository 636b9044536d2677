"""Homework with different numbers for each student, marked as a fair teacher would."""
