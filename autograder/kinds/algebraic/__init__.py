"""The base classes of the formula, equation and region kinds. This folder is not a kind itself."""
