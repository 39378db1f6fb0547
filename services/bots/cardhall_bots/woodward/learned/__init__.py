"""What the network is shown. Training compiles these modules, so they keep to numba's Python.

A card is its number, and a `Mask` has a bit for each of some natural cards.
"""
