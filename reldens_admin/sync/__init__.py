"""Carrying content between a game and the workspace: pull, diff, export and publish."""
