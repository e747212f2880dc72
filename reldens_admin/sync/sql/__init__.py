"""Reading and writing MySQL text."""
