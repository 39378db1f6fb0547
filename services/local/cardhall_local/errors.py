class PlatformError(RuntimeError):
    """Why the local platform can't run, in one line for the user."""
