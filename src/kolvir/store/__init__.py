"""One store for SQLite and PostgreSQL, and its migrations."""
