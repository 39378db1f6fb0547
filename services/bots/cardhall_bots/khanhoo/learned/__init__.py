"""What the network is shown. Training compiles these modules, so they keep to numba's Python.

A card is its place in `FACES`, and some cards are a `Tally`.
"""
