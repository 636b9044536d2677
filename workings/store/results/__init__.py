"""Marks attempts against their sheets, stores the results, and ties people's marks to answers."""
