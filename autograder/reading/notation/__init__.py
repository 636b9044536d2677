"""Reads mathematics as people write it, in an answer or in a question: plain, Unicode, LaTeX or Python."""
