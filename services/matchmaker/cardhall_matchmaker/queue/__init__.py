"""Tables gathered from strangers of like rating."""
