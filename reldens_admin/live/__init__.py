"""The game plugin, and the panel's side of it: publishing to a running game, and its reports."""
