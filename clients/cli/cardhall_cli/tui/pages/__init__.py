"""The screens that lead to a table."""
