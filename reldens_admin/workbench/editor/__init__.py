"""Building a room on its map."""
