"""Reviews of finished matches: asked for here, made by the workers, and kept in SQL."""
