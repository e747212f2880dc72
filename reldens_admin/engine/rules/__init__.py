"""The rules, one small function each. Importing a module registers its rules."""

from reldens_admin.engine.rules import collisions, config, links, opening

__all__ = ["collisions", "config", "links", "opening"]
