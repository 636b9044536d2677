"""Problem sets in YAML, and the typed model and loader for them."""
