"""Reads other tools' assignments, and writes them as sets."""
