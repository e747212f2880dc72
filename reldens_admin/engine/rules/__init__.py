"""The rules, one small function each. Importing a module registers its rules."""

from reldens_admin.engine.rules import (
    animations,
    arrivals,
    collisions,
    config,
    dialogs,
    exits,
    keys,
    links,
    maps,
    objects,
    opening,
    respawn,
    sprites,
    start,
    tilesets,
    trade,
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
    tilesets,
    objects,
    dialogs,
    trade,
    sprites,
    animations,
    respawn,
    exits,
    arrivals,
    start,
    world,
    config,
    links,
)
