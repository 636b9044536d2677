"""The functions of the expression language. `library` lists these modules."""
