"""The Linux mechanisms that keep a student's code from the rest of the machine."""
