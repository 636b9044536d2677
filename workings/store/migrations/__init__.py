"""Brings a gradebook of an earlier format up to this release's."""
