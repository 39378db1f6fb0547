"""Learns by self-play a network that predicts how each move turns out. It knows no game."""
