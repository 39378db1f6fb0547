"""Asking the bot pool for moves and hints."""
