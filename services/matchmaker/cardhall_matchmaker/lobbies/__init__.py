"""Tables gathered by invite code."""
