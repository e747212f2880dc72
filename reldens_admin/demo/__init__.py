"""The small game that an empty workspace starts with."""
