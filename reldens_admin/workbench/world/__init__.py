"""The rooms and their exits as a graph."""
