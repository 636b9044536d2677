"""Drawing and certifying variants, and rendering handouts."""
