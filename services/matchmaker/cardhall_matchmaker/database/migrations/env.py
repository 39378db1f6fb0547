"""Alembic runs this file, inside the transaction that `upgrade_schema` has begun."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
