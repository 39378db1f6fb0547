"""Updates: a table and its events, as one viewer may see them."""
