"""The archive: finished matches in SQL, and the players' pages that are read from it."""
