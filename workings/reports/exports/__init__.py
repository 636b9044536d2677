"""Writes grades and sheets as files for other systems, or for paper."""
