"""Text for players: a key with typed arguments, turned into a sentence in the reader's language."""
