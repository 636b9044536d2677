"""A complex number. Its two parts are marked as a list of two is."""
