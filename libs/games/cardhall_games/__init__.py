"""The rules of the games: pure functions over immutable state, with no I/O and no clock."""
