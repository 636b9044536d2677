"""LTI 1.3 Advantage: the protocol, which knows nothing of a course."""
