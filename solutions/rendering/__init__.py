"""Renders Markdown, mathematics, tables, plots and the Jinja2 templates."""
