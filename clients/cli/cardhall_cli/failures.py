"""How a command ends when something is wrong: one line, and a status."""

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130


class Failure(Exception):
    def __init__(self, message: str, status: int = FAILED) -> None:
        super().__init__(message)
        self.status = status
