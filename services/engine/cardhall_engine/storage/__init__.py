"""Tables in Redis. docs/architecture.md lists the keys."""
