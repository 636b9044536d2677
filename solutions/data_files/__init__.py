"""Reads CSV files and their relatives, such as the data that a problem draws rows from."""
