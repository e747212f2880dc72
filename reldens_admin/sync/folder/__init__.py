"""A game's content as a folder of files for git. docs/git.md has the format."""
