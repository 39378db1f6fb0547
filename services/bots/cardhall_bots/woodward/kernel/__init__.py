"""Plays thousands of rounds at once: each is one bit, or lane, of the same long integers."""
