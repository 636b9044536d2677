"""What the TA and the students are shown."""
