"""Plays bots against each other, offline."""
