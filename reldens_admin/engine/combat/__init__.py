"""The arithmetic of fights: modifiers, levels, damage and loot.

Every number is a float, as in JavaScript, so that each rounding falls where the engine's does.
`Roster` is the way in: it gives a class at each level, and the enemies.
"""

from reldens_admin.engine.versions import V39_8

#: The version whose packages this was compared with.
ARITHMETIC = V39_8
