"""Lobbies, where players gather by invite code before a table is created."""
