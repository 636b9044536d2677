"""Code that a student writes in a cell, which the author's tests mark."""
