"""The rules, one small function each. Importing a module registers its rules."""

from reldens_admin.engine.rules import (
    animations,
    arrivals,
    collisions,
    config,
    exits,
    keys,
    links,
    maps,
    objects,
    opening,
    respawn,
    sprites,
    wandering,
    world,
)

#: In the order of the reference.
TOPICS = (
    opening,
    collisions,
    wandering,
    keys,
    maps,
    objects,
    sprites,
    animations,
    respawn,
    exits,
    arrivals,
    world,
    config,
    links,
)
