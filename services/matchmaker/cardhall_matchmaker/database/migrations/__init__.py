"""Alembic's environment, and the revisions of the schema."""
