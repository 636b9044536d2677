"""From a problem's definition to its answers: expressions, the key, accepted ranges and worked solutions."""
