"""Sharing a workspace: roles, the people who have them, health and backups."""
