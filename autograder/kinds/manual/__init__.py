"""A cell of code or Markdown that a person marks."""
