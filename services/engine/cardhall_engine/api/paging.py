"""Pages of lists that only ever grow at the end."""

import re

from cardhall_runtime.errors import AnyCall
from cardhall_runtime.limits import page_size


def page_of(length: int, size: int, token: str, *, of: str) -> tuple[slice, str]:
    """The part of a list to give, and the next page's token. `of` ties a token to its list."""
    start = 0
    if token:
        match = re.fullmatch(rf"{re.escape(of)}@([0-9]{{1,9}})", token)
        if not match or int(match[1]) > length:
            raise AnyCall.BAD_PAGE_TOKEN("that page token is not from this list: start again")
        start = int(match[1])
    stop = min(start + page_size(size), length)
    return slice(start, stop), f"{of}@{stop}" if stop < length else ""
