"""Matches, from the making of their tables to their ratings."""
