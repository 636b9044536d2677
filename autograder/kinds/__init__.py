"""The kinds of answer. Each folder with a `fields.py` is one kind; docs/kinds.md says how to add one."""
