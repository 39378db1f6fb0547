"""Accounts, names, passwords and tokens."""
