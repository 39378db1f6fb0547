"""The full-screen client. All that it knows of a game comes from the server."""
