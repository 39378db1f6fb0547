"""Other projects, measured in the same run."""
