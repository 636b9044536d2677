"""Jinja2 templates, and the rendering of Markdown, maths and charts."""
