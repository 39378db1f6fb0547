"""What the networks of the two rummy games, Khanhoo and Woodward, have in common.

Each game lists its options and their features in plain functions over integers and arrays. A bot
runs them as they are, and training compiles the same functions with numba.
"""
