"""Bots for Ramchi."""
