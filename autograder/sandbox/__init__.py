"""Runs students' code in isolation."""
