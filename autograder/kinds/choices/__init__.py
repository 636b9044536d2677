"""Every option that applies."""
