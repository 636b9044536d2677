"""What a student is shown."""
