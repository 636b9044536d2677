"""Numbered items, each matched to a lettered option."""
