"""An equation. Any other with the same solutions is right."""
