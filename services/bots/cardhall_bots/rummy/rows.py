"""Writes features into a row. Each function returns the place after the last that it wrote."""

from cardhall_bots.learning.network import Floats

MOST_OPTIONS = 256  # rows for one decision


def put(row: Floats, at: int, values: tuple[float, ...]) -> int:
    for value in values:
        row[at] = value
        at += 1
    return at


def put_one_hot(row: Floats, at: int, value: int, places: int) -> int:
    """The row must start as zeros. A value that is too large takes the last place."""
    row[at + min(value, places - 1)] = 1
    return at + places
