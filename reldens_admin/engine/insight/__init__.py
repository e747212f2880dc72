"""Where a room's bytes go, and what would save some."""
