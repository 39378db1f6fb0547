"""Bots: their strategies, the Celery worker that runs them, and the arena."""
