"""Alembic's entry: migrates on the connection that the store hands it."""

from alembic import context

context.configure(**context.config.attributes, transactional_ddl=True)
with context.begin_transaction():
    context.run_migrations()
