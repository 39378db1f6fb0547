"""What the servers share: Redis, tokens, errors, limits, settings, logs and metrics."""
