"""The kinds of answer, each in a folder. docs/developers/architecture.md says how to add one."""
