"""How the suite reports a broken property."""

from collections.abc import Collection, Iterable


class Fault(AssertionError):
    """A game breaks the contract of `Game`."""


def require(holds: object, promise: str, *evidence: object) -> None:
    """Unlike `assert`, this explains itself without pytest and survives `python -O`."""
    if not holds:
        raise Fault("\n  ".join([f"broken: {promise}", *map(str, evidence)]))


def require_explained(names: Iterable[str], explained: Collection[str], what: str) -> None:
    for name in names:
        require(name in explained, f"the glossary explains every {what}", name)
