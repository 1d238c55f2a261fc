"""Campaigns in SQLite. Functions that take a connection run on the database's own thread."""
