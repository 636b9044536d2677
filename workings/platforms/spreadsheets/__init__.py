"""Reads and writes tables of students, as CSV files or Excel workbooks."""
