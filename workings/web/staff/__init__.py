"""The pages that all staff use."""
