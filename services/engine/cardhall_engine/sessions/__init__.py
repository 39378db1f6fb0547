"""The tables that this engine is serving: committing changes, and telling their viewers."""
