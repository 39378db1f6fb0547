"""The tournaments that need a `Director`, in a sorted set by when they next do."""

from cardhall_matchmaker.storage.store import Transaction, matchmaker_key

DUE = matchmaker_key("tournaments-due")


def wake_director(tx: Transaction, code: str, at_ms: int = 0) -> None:
    """Now, or at that time, unless it is already due sooner."""
    tx.write("ZADD", DUE, "LT", at_ms or tx.now, code)
