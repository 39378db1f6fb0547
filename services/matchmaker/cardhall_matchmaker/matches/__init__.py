"""Matches: creating their tables, listing them, and rating their results."""
