"""The front end that prints lines or JSON, for screen readers, pipes and scripts."""
