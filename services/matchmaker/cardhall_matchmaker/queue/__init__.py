"""The queue, which seats strangers of similar rating together."""
