"""Judges the moves of a finished match, each by what its seat could see at the time."""
