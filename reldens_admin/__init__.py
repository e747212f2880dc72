"""A Django administration panel and config service for Reldens games."""
