"""A room as a zip that another game's workspace can take in. docs/files.md has the format."""
