"""Bots for Woodward Special."""
