"""The screen at a table, and those that open from it."""
