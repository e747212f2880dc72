"""The pages that show what was done, and undo it."""
