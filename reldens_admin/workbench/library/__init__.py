"""The game's files, copies of objects and rooms, and room archives."""
