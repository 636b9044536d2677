"""The typed model of problem and set files, and their loader."""
