"""What is particular to each learning platform's files."""
