"""How the matchmaker keeps its state in Redis."""
