"""Work on paper: answers that staff type in or import, and scans of the sheets."""
