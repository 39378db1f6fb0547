"""The offline commands: judge, verify, replay and rules."""
