"""Bots for EnD320."""
