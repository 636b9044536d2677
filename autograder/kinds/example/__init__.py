"""Any number, list or matrix that meets a condition."""
