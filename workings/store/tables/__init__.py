"""The queries of the tables outside the journal, in one module for each group of tables."""
