"""The engine: a stateless service that runs tables."""
