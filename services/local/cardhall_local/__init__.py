"""The whole platform on one port, with a private Redis."""
