"""Acting on players in a game's own database, at once and apart from releases.

A `Kind` is a form that makes a `Plan` from the rows as they are. `perform` makes that plan again
from locked rows, writes it and records it.
"""
