"""Tables that this engine has callers for: committing changes, and telling the viewers."""
