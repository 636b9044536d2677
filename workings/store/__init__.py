"""The course: its records, their tables, and the migrations between formats."""
