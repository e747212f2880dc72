"""The store of a game's rows and files, and the one gate through which they change."""
