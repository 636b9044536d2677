"""Reading submissions, marking them, and keeping and reporting the marks."""
