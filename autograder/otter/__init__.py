"""Grading through otter-grader and Gradescope, with our own engine."""
