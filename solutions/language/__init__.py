"""The expression language: parsing, its functions, evaluating and printing."""
