"""Sevens: a game that Cardhall finds through an entry point."""
