"""A whole workspace as one zip file, which restores into SQLite or PostgreSQL alike."""
