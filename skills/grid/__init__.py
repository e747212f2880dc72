"""A class's levels as one grid: experience, stat gains, titles and unlocked skills."""
