"""Draws text and cards as styled lines. Nothing here uses a widget or a server."""
