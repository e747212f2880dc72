"""Timing the panel through its real server and commands."""
