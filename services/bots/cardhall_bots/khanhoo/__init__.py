"""Bots for Khanhoo."""
