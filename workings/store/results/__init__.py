"""From a stored sheet to its keys, and from an attempt on it to the result that is stored."""
