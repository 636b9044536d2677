"""The working that solutions show, and the wording of hints, derived from the steps."""
