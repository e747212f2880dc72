"""Damage and hits to kill: beside a form, as a heat map of the whole game, and as text."""
